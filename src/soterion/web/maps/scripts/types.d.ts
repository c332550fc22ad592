// Types of the board: what the server sends, and what a tool is.

/** [x, y], in feet east and south. */
type Place = number[];
/** A line's points, or several lines. */
type Points = (Place | Points)[];

type Tiles = { url: string; size: number; width: number; levels: number; stamps?: string[][][] };
type BoardMap = {
  id: string;
  size: number[];
  grid: Place;
  /** The address from which the Scenery is fetched. */
  walls: string;
  tiles?: Tiles | null;
  inPlay: boolean;
  foggy: boolean;
};
type Door = { id: string; name: string; start: Place; end: Place; open: boolean } & Guarded;
/** `locked`, `trapped` and a trap's `disabled` are what the viewer knows. Only the Narrator is sent what is `secret`. */
type Guarded = { locked?: boolean; secret?: boolean; trapped?: boolean; disabled?: boolean };
type Marker = { id: string; kind: "trap" | "dropped" | "chest"; name: string; at: Place; open?: boolean } & Guarded;
type Patch = { kind: string; corners: Place[]; depth_ft: number };
/** Under fog, a seat gets the floors and ground that were explored, as many small rectangles. */
type Scenery = {
  walls: Place[][];
  windows: Place[][];
  floors: Place[][];
  ground: Patch[];
  lights: { name: string; at: Place; light_ft?: number; lit?: boolean }[];
  props: { kind: string; at: Place }[];
  labels: { text: string; at: Place }[];
  pins: { number: number; name: string; note: string; at: Place }[];
};
/** A light that is bright for `feet` and dim twice as far, within its outlines. Or else, what dark sight shows. */
type Glow = { at: Place; feet: number; outlines: Place[][]; darkSight?: boolean };
type Token = { id: string; at: Place; facing: number | null; size: number; unseen: boolean };
/** Where a token is shown while it is dragged or turned. */
type Pose = { at?: Place; facing?: number };
type Figure = {
  name: string;
  color: number;
  emblem: string;
  number: string;
  portrait: string | null;
  side: string;
  status: string;
  looks: string;
  health: number;
  tags: string[];
  merchant: boolean;
  hidden?: boolean;
};
/** With no map, each part is null or empty. */
type BoardState = {
  map: BoardMap | null;
  doors: Door[];
  markers: Marker[];
  tokens: Token[];
  figures: Record<string, Figure>;
  fog: { sight: Place[][]; explored: string; size: number[] } | null;
  light: { ambient: "bright" | "dim" | "dark"; glows: Glow[] } | null;
  turn: { actor: string; slot: string } | null;
  ping: { id: string; at: Place; by: string } | null;
};
type Part = keyof BoardState;

/** The reply of each route under board/. */
type BoardReplies = {
  aim: { ids?: string[]; outline?: Place[]; why?: string };
  distance: { feet: number };
  ground: { walk: Place[][]; run: Place[][] };
  players: Partial<Record<Part, string>>;
  way: { path?: Place[]; feet: number; pace: "free" | "walk" | "run" | "too far" | "fall"; why?: string };
};
type Values = Record<string, unknown>;

/** `fine` is set by the keyboard, for steps of one foot. */
type ToolInput = { target: Element; shift: boolean; touch: boolean; fine?: boolean };
type PlaceHandler = (at: Place, input: ToolInput) => void;
/** A drag is cancelled by a pinch, by Escape, and before a tap. */
type Drag = { move?: PlaceHandler; drop?: PlaceHandler; cancel?(): void };
/** Mouse, finger and keyboard all reach a tool through these. A place is on the map, unless `growsMap`. */
type Tool = {
  label?: string;
  /** The `d` of a 24 × 24 SVG path. Without it, the button shows the label. */
  icon?: string;
  hint?: string;
  movesTokens?: boolean;
  /** A drag may go past the east and south edges, for the map to grow. */
  growsMap?: boolean;
  /** Called when this tool is chosen. */
  start?(): void;
  /** Called when another tool is chosen. */
  stop?(): void;
  /** The pointer or the keyboard's cursor moved. */
  hover?: PlaceHandler;
  /** A press and release in one spot, or Enter. */
  tap?: PlaceHandler;
  /** A press, or Space. Return null to let the map pan. */
  grab?(at: Place, input: ToolInput): Drag | null;
  /** Any other key. Return true if it was used. */
  key?(key: string, input: ToolInput): boolean;
};
type NamedTool = Tool & { label: string };
type Board = typeof import("./api.js");

/** A wall, or a door. A door that is being drawn has no id yet. */
type Barrier = { ends: Place[]; door?: Partial<Door> };
/** Draws what is about to be made. With no places, it clears the drawing. */
type Sketch = (from?: Place | null, to?: Place | null) => void;
type TwoPointOptions = NamedTool & {
  /** Snaps a place. */
  fit?(at: Place, input: ToolInput): Place;
  sketch: Sketch;
  take(from: Place, to: Place): void;
  /** Offered a tap that would be a first place. Return true if it was used. */
  takeTap?(at: Place, input: ToolInput): boolean;
  /** The end of one tapped line is the start of the next. */
  goesOn?: boolean;
  /** The hint after the first tap. */
  next: string;
};
