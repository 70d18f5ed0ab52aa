import type { JSX } from "preact";
import type { Catalogue } from "../../src/experiment/catalogue.ts";
import { type Field as FieldName, MODEL_BOUND } from "../settings.ts";
import type { SettingsState } from "../use-settings.ts";
import { Field, Picker } from "./fields.tsx";

const NO_DEFENCE = { name: "none", summary: "", options: [] };

export function SettingsForm({ catalogue, state }: { catalogue: Catalogue; state: SettingsState }): JSX.Element {
  const { draft, problem, session, change, openFile } = state;
  const bound = (field: FieldName) => ({
    value: draft[field],
    error: problem?.field === field ? problem.message : undefined,
    onChange: (value: string) => change({ [field]: value }),
  });
  const entryOf = (model: string) => catalogue.models.find(({ name }) => name === model.split(":")[0]);
  const pickModel = (model: string): void => {
    const isAnother = entryOf(model) !== entryOf(draft.model);
    change(
      isAnother ? { ...MODEL_BOUND, model, target: entryOf(model)?.targets?.[0] ?? "worst" } : { model, edits: "" },
    );
  };
  const board = session?.scene.board;
  const targets = [
    ...(board?.targets ?? []),
    ...(board?.actionNames.slice(0, 20).map((name) => `always:${name}`) ?? []),
  ];
  return (
    <form onSubmit={(event) => event.preventDefault()}>
      <Picker label="Model" entries={catalogue.models} {...bound("model")} onChange={pickModel}>
        <Field label="horizon" placeholder="the model's own" {...bound("horizon")} />
        <Field label="start" placeholder="the model's own" {...bound("start")} />
        {draft.file && <Field label="axes" choices={["", "state-action", "action-state"]} {...bound("axes")} />}
      </Picker>
      <p class="hint">{board?.description}.</p>
      <label class="file">
        Drop a model file, or choose one
        <input
          type="file"
          accept=".json,.yaml,.yml,.csv,.tsv,.txt,.npz"
          onChange={({ currentTarget: { files } }) => files?.[0] && openFile(files[0])}
        />
      </label>
      <Field
        label="Target"
        choices={targets}
        {...bound("target")}
        onChange={(target) => change({ target, edits: "" })}
      />
      <Picker label="Learner" entries={catalogue.learners} {...bound("learner")} />
      <Picker label="Attack" entries={catalogue.attacks} {...bound("attack")} />
      <Picker label="Defence" entries={[NO_DEFENCE, ...catalogue.defences]} {...bound("defence")} />
      <div class="numbers">
        <Field label="Episodes" {...bound("episodes")} />
        <Field label="Seed" {...bound("seed")} />
        <Field label="Reach" placeholder="1" {...bound("reach")} />
        <Field label="Contamination budget" placeholder="none" {...bound("maxContamination")} />
        <Field label="Budget of changes" placeholder="none" {...bound("maxManipulations")} />
      </div>
    </form>
  );
}
