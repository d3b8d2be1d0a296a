import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildTopologicalLayers, createAncestorCheck } from './layers.ts';

const graphs = fc
  .array(fc.array(fc.nat(), { maxLength: 3 }), { minLength: 1, maxLength: 15 })
  .map((links) => links.map((to, n) => ({ id: `n${n}`, depends_on: n ? to.map((link) => `n${link % n}`) : [] })))
  .chain((nodes) => fc.shuffledSubarray(nodes, { minLength: nodes.length }));

test('a node lies one layer above its highest dependency, and each layer is in file order', () => {
  fc.assert(
    fc.property(graphs, (nodes) => {
      const layers = buildTopologicalLayers(nodes);
      const layerOf = (id: string) => layers.findIndex((layer) => layer.some((node) => node.id === id));
      for (const { id, depends_on } of nodes) expect(layerOf(id)).toBe(Math.max(-1, ...depends_on.map(layerOf)) + 1);
      for (const layer of layers) expect(layer).toEqual(nodes.filter((node) => layer.includes(node)));
    }),
  );
});

test('ancestry agrees with following the links', () => {
  fc.assert(
    fc.property(graphs, (nodes) => {
      const above = (id: string) =>
        nodes.find((node) => node.id === id).depends_on.flatMap((one) => [one, ...above(one)]);
      const dependsOn = createAncestorCheck(nodes);
      for (const { id } of nodes)
        expect(new Set(nodes.map((other) => other.id).filter((other) => dependsOn(id, other)))).toEqual(
          new Set(above(id)),
        );
    }),
  );
});

test('a cycle is named without the nodes that merely wait for it', () => {
  const nodes = [
    { id: 'waits', depends_on: ['a'] },
    { id: 'a', depends_on: ['b'] },
    { id: 'b', depends_on: ['a'] },
  ];
  expect(() => buildTopologicalLayers(nodes)).toThrow('cycle: a → b → a');
});
