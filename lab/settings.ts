/** Everything that decides what the lab shows, as text in the forms of the command line. An empty one is not set. */
export const DEFAULTS = {
  model: "patrol",
  horizon: "",
  start: "",
  axes: "",
  target: "poachers",
  /** States that were clicked, as `STATE:ACTION` numbers with commas between. */
  edits: "",
  learner: "ucbvi",
  attack: "combined",
  defence: "none",
  episodes: "100000",
  seed: "0",
  reach: "",
  maxContamination: "",
  maxManipulations: "",
};

export type Field = keyof typeof DEFAULTS;

export interface Settings extends Record<Field, string> {
  /** The content of the file that `model` names, if it is one. */
  readonly file?: Uint8Array<ArrayBuffer>;
}

/** What is wrong with some settings, in the command line's words. */
export interface Problem {
  readonly field: Field;
  readonly message: string;
}

/** What must be forgotten when the model changes. */
export const MODEL_BOUND = { file: undefined, horizon: "", start: "", axes: "", edits: "" };
