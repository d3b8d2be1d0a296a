appId: app.tarmac.Tarmac
productName: Tarmac
copyright: MIT licence
directories:
  output: release
extraMetadata:
  # Linux ties the badge and the global shortcut to this file's name.
  desktopName: app.tarmac.Tarmac.desktop
publish: null

files:
  - bin/**
  - out/**
  - resources/**
  # The command and its reader, and the sample's agent with its chunks.
  - dist/command/**
  - "!dist/command/code-cache-*/**"
  - dist/*.{js,md}
  - LICENSE
  - "!**/node_modules/better-sqlite3-node20/**"
  - "!**/node_modules/better-sqlite3/{deps,src}/**"
# Both native parts use N-API and come prebuilt.
npmRebuild: false
asarUnpack:
  - "**/*.node"
  # For Open file, since an editor cannot read the archive.
  - resources/workflows/**

electronFuses:
  # The `tarmac` command, `tarmac mcp`, the sample's agent and the docs reader all run the app's binary as Node.
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  # The page is a file, and loads its modules and keeps its preferences as one.
  grantFileProtocolExtraPrivileges: true
  # Without it, an unsigned build does not start on Apple silicon.
  resetAdHocDarwinSignature: true

mac:
  target: dmg
  icon: resources/icons/app-mac.png
  category: public.app-category.productivity
win:
  target: nsis
  icon: resources/icons/app.png
linux:
  target: [tar.gz, deb]
  icon: resources/icons/app.png
  category: Office
  maintainer: Tarmac
  # A deb links this name into /usr/bin, where `tarmac` would hide the command.
  executableName: tarmac-app
  syncDesktopName: true
