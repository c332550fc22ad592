// Types of the map's editor.

/** The lists in a map's scenery. */
type SceneryKind = "floors" | "ground" | "lights" | "props" | "labels" | "pins" | "windows";
/**
 * Anything that can be edited. A door, chest or trap has an `id`. Scenery has a `value`, by which the server knows it,
 * so an edit of something that has changed meanwhile is refused.
 */
type Editable = { kind: SceneryKind | "door" | "chest" | "trap"; places: Place[]; id?: string; value?: object };
type AreaOptions = NamedTool & {
  /** The hint after the first tap. */
  next: string;
  /** Gives the boxes that a drag makes. */
  shape(from: Place, to: Place): Place[][];
  /** Gives the fields of the action that draws them. */
  describe(boxes: Place[][]): Values;
  /** Gives what is sketched for a box. */
  outline?(box: Place[]): Place[];
};
