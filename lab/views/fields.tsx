import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";
import type { Entry } from "../../src/experiment/catalogue.ts";
import type { OptionDescription } from "../../src/input/definition.ts";

interface Input {
  readonly label: string;
  readonly value: string;
  readonly placeholder?: string;
  /** With these it is a menu. */
  readonly choices?: readonly string[];
  readonly error?: string;
  onChange(value: string): void;
}

export function Field({ label, value, placeholder, choices, error, onChange }: Input): JSX.Element {
  const id = useId();
  const shared = { id, "aria-invalid": error !== undefined, "aria-describedby": error && `${id}-error` };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {choices ? (
        <select {...shared} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
          {[...new Set([...choices, value])].map((choice) => (
            <option value={choice}>{choice}</option>
          ))}
        </select>
      ) : (
        <input
          {...shared}
          ref={(input) => setOnce(input, value)}
          placeholder={placeholder}
          spellcheck={false}
          onChange={(event) => onChange(event.currentTarget.value.trim())}
        />
      )}
      {error && (
        <p class="error" id={`${id}-error`} role="alert">
          {error}
        </p>
      )}
    </div>
  );
}

/** Writes into the box only when the setting itself changes, so that drawing a frame never wipes what is being typed. */
function setOnce(input: HTMLInputElement | null, value: string): void {
  if (input && input.dataset.setting !== value) [input.dataset.setting, input.value] = [value, value];
}

interface Picked extends Pick<Input, "label" | "value" | "error" | "onChange"> {
  readonly entries: readonly Entry[];
  readonly children?: ComponentChildren;
}

/** A name, with a form made from its options' schemas. Its value is text such as `black-box:margin=2`. */
export function Picker({ label, value, entries, error, onChange, children }: Picked): JSX.Element {
  const [name, ...rest] = value.split(":");
  const given: Record<string, string> = Object.fromEntries(
    rest
      .join(":")
      .split(",")
      .filter(Boolean)
      .map((pair) => pair.split("=")),
  );
  const entry = entries.find((each) => each.name === name);
  const usual = ({ default: fallback }: OptionDescription): string => [fallback ?? ""].flat().join("/");
  const setOption = (option: OptionDescription, text: string): void => {
    const pairs = Object.entries({ ...given, [option.name]: text === usual(option) ? "" : text }).filter(
      ([, each]) => each,
    );
    onChange([name, pairs.map((pair) => pair.join("=")).join()].filter(Boolean).join(":"));
  };
  const choicesOf = ({ choices, type }: OptionDescription): string[] | undefined =>
    type === "boolean" ? ["false", "true"] : choices?.map(String);
  return (
    <div class="picker">
      <Field
        label={label}
        value={entry ? name : value}
        choices={entries.map((each) => each.name)}
        error={error}
        onChange={onChange}
      />
      {entry?.summary && <p class="hint">{entry.summary}.</p>}
      {(Boolean(entry?.options.length) || children) && (
        <details>
          <summary>{label} options</summary>
          {entry?.options.map((option) => (
            <div key={`${name} ${option.name}`}>
              <Field
                label={option.name}
                value={given[option.name] ?? usual(option)}
                choices={choicesOf(option)}
                onChange={(text) => setOption(option, text)}
              />
              <p class="hint">{option.description}</p>
            </div>
          ))}
          {children}
        </details>
      )}
    </div>
  );
}
