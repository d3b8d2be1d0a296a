// Tests of the built product read the real clock more than once, so they run where midnight is half a day away.
export default function setUp() {
  // The sign of these zones is the reverse of the usual one.
  const behind = new Date().getUTCHours() - 12;
  process.env.TZ ??= `Etc/GMT${behind < 0 ? '' : '+'}${behind}`;
}
