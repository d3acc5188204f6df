// Where the graph's tasks and arrows go. Only the graph's shape matters here, so a change of state moves nothing.
import { graphlib, layout } from "@dagrejs/dagre";
import { inDependencyOrder } from "../../tasks/graph.ts";

type Node = { id: string; dependsOn: string[] };
export type Point = { x: number; y: number };
type Size = { width: number; height: number };

export type Layout = Size & {
  /** `drawn` has every arrow. The others are rows of steps, with the arrows of one task at a time. */
  kind: "drawn" | "cards" | "chips";
  box: Size;
  /** Top left corners, in reading order. */
  places: Map<string, Point>;
  arrows: { from: string; to: string; path: string }[];
  steps: { number: number; y: number }[];
};

/** Beyond these, dagre takes a noticeable time to make a drawing that is too large to read. */
const DRAWN = { tasks: 60, arrows: 150, abreast: 10, screen: 600 };
const CARD = { narrowest: 168, widest: 236, height: 62 };
const PACKED = { cards: { narrowest: 200, height: 52 }, chips: { narrowest: 96, height: 26 } };
const SPACE = { rank: 40, gap: 6, margin: 4, gutter: 30 };

export function layOut(nodes: Node[], width: number): Layout {
  const steps = stepsOf(nodes);
  const drawable =
    width >= DRAWN.screen &&
    nodes.length <= DRAWN.tasks &&
    nodes.flatMap(({ dependsOn }) => dependsOn).length <= DRAWN.arrows &&
    steps.every((ids) => ids.length <= DRAWN.abreast);
  return drawable ? draw(nodes, steps, width) : pack(nodes, steps, width);
}

/** A task's step is one after the latest of its blockers'. */
function stepsOf(nodes: Node[]): string[][] {
  const depths = new Map<string, number>();
  const steps: string[][] = [];
  for (const { id, dependsOn } of inDependencyOrder(nodes)) {
    const depth = dependsOn.reduce((most, blocker) => Math.max(most, (depths.get(blocker) ?? -1) + 1), 0);
    depths.set(id, depth);
    steps[depth] ??= [];
    steps[depth].push(id);
  }
  return steps;
}

function draw(nodes: Node[], steps: string[][], width: number): Layout {
  const room = width - 2 * SPACE.margin;
  const fitting = Math.floor((room + SPACE.rank) / steps.length - SPACE.rank);
  const box = { width: Math.min(CARD.widest, Math.max(CARD.narrowest, fitting)), height: CARD.height };
  const spare = (room - steps.length * box.width) / Math.max(1, steps.length - 1);
  const ranksep = Math.floor(Math.min(3 * SPACE.rank, Math.max(SPACE.rank, spare)));

  const graph = new graphlib.Graph();
  graph.setGraph({ rankdir: "LR", ranksep, nodesep: 14, edgesep: 10, marginx: SPACE.margin, marginy: SPACE.margin });
  for (const { id } of nodes) graph.setNode(id, { ...box });
  for (const { id, dependsOn } of nodes) for (const on of dependsOn) if (graph.hasNode(on)) graph.setEdge(on, id, {});
  layout(graph);

  const cornerOf = (id: string) => ({ x: graph.node(id).x - box.width / 2, y: graph.node(id).y - box.height / 2 });
  const sides = ({ x, y }: Point) => [-1, 1].map((side) => ({ x: x + (side * box.width) / 2, y }));
  const arrows = graph.edges().map(({ v: from, w: to }) => {
    // Every second bend is the lane that dagre has kept free in a column that the arrow passes.
    const bends: Point[] = graph.edge(from, to).points.slice(1, -1);
    const stops = [graph.node(from), ...bends.filter((_, index) => index % 2), graph.node(to)];
    return { from, to, path: curve(stops.flatMap(sides).slice(1, -1), "x") };
  });
  const places = new Map(steps.flat().map((id) => [id, cornerOf(id)]));
  const size = graph.graph();
  return { kind: "drawn", width: size.width, height: size.height, box, places, arrows, steps: [] };
}

function pack(nodes: Node[], ids: string[][], width: number): Layout {
  const kind = ids.flat().length > DRAWN.tasks ? "chips" : "cards";
  const { narrowest, height } = PACKED[kind];
  const room = width - SPACE.gutter - SPACE.margin + SPACE.gap;
  const abreast = Math.max(1, Math.floor(room / (narrowest + SPACE.gap)));
  const box = { width: Math.floor(room / abreast) - SPACE.gap, height };

  const places = new Map<string, Point>();
  const steps: Layout["steps"] = [];
  let y = SPACE.margin;
  for (const [index, step] of ids.entries()) {
    if (step.length === 0) continue;
    steps.push({ number: index + 1, y });
    for (const [n, id] of step.entries()) {
      places.set(id, {
        x: SPACE.gutter + (n % abreast) * (box.width + SPACE.gap),
        y: y + Math.floor(n / abreast) * (height + SPACE.gap),
      });
    }
    y += Math.ceil(step.length / abreast) * (height + SPACE.gap) + 2 * SPACE.gap;
  }

  const arrows = nodes.flatMap(({ id: to, dependsOn }) =>
    dependsOn.flatMap((from) => {
      const a = places.get(from);
      const b = places.get(to);
      const middle = ({ x, y }: Point, down: number) => ({ x: x + box.width / 2, y: y + down });
      return a && b ? [{ from, to, path: curve([middle(a, height), middle(b, 0)], "y") }] : [];
    }),
  );
  return { kind, width, height: Math.max(0, y - 2 * SPACE.gap), box, places, arrows, steps };
}

/** A path through the points that leaves and meets each along one axis. */
function curve(points: Point[], along: "x" | "y"): string {
  const segments = points.map(({ x, y }, index) => {
    const last = points[index - 1];
    if (!last) return `M${x} ${y}`;
    const midX = (last.x + x) / 2;
    const midY = (last.y + y) / 2;
    return along === "x" ? `C${midX} ${last.y} ${midX} ${y} ${x} ${y}` : `C${last.x} ${midY} ${x} ${midY} ${x} ${y}`;
  });
  return segments.join("");
}

const DIRECTIONS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** The task to which a key moves the focus: the nearest in that direction, preferring one that is in line with it. */
export function neighbour({ kind, places }: Layout, id: string, key: string): string | undefined {
  if (key === "Home" || key === "End") return [...places.keys()].at(key === "Home" ? 0 : -1);
  const from = places.get(id);
  const way = DIRECTIONS[key];
  if (!from || !way) return undefined;
  const ahead = [...places].flatMap(([id, { x, y }]) => {
    const along = (x - from.x) * way.x + (y - from.y) * way.y;
    const across = Math.abs((x - from.x) * way.y + (y - from.y) * way.x);
    // A drawing has columns and the others have rows. Along one of those, the focus stays in it.
    const strays = across > 0 && (kind === "drawn") === (way.x === 0);
    return along > 0 && !strays ? [{ id, along, across }] : [];
  });
  return ahead.sort((a, b) => a.along - b.along || a.across - b.across)[0]?.id;
}
