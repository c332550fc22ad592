// Types of the map's editor.

/** The lists in a map's scenery. */
type SceneryKind = "floors" | "ground" | "lights" | "props" | "labels" | "pins" | "windows";
/**
 * Anything that can be edited. A door, chest or trap has an `id`. Scenery has a `value`, by which the server knows it,
 * so an edit of something that has changed meanwhile is refused.
 */
type Editable = { kind: SceneryKind | "door" | "chest" | "trap"; places: Place[]; id?: string; value?: object };
/** Gives the outlines that a drag between two places makes. */
type Shaper = (from: Place, to: Place, input?: ToolInput) => Place[][];
