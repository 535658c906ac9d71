import { batch } from "@preact/signals-core";
import type { Call, MoveRequest, PreviewMessage, RulesPrompt } from "../../../api-types";
import { makeReactive } from "../../../shell/reactive";

type MoveDeclarations = Pick<MoveRequest, "call" | "nominate" | "safety" | "push">;

type DeclarationPart = "ball" | "pocket" | "nominee";

interface ExplicitChoices extends Partial<Record<DeclarationPart, string>> {
  safety?: boolean;
  push?: boolean;
}

/**
 * The player's declarations for one turn. Any that are not chosen explicitly are inferred from the first preview of an aim. Later previews
 * of that aim, at other speeds, do not change them.
 */
export class Declarations {
  /** The player's explicit choices. Each change replaces the object. */
  chosen: Readonly<ExplicitChoices> = {};
  private inferred: Pick<PreviewMessage, "call" | "nominate"> & { geometryKey?: string; chosen?: ExplicitChoices } = {};

  constructor(readonly prompt: RulesPrompt) {
    makeReactive(this, "prompt");
  }

  get safety(): boolean {
    return Boolean(this.chosen.safety);
  }

  get push(): boolean {
    return Boolean(this.chosen.push);
  }

  get isCalling(): boolean {
    return this.prompt.call !== "none" && !this.safety;
  }

  get ball(): string | undefined {
    return this.isCalling ? (this.chosen.ball ?? this.inferred.call?.ball) : undefined;
  }

  get pocket(): string | undefined {
    return this.isCalling ? (this.chosen.pocket ?? this.inferred.call?.pocket) : undefined;
  }

  get nominee(): string | undefined {
    return this.prompt.nominate === "none" ? undefined : (this.chosen.nominee ?? this.inferred.nominate);
  }

  /** The declarations that are displayed and sent with a shot. */
  get effective(): MoveDeclarations {
    return { call: buildCall(this), nominate: this.nominee, safety: this.safety, push: this.push };
  }

  /** Returns the declarations for a preview request. Those inferred for another aim are omitted, so that the server infers new ones. */
  getForPreview(geometryKey: string): MoveDeclarations {
    if (this.isInferredFor(geometryKey)) return this.effective;
    return {
      ...this.effective,
      call: this.isCalling ? buildCall(this.chosen) : undefined,
      nominate: this.chosen.nominee,
    };
  }

  /** Applies the response to a preview that was requested with `chosen`. `preview` is undefined if the request failed. */
  applyPreview(geometryKey: string, chosen: ExplicitChoices, preview?: PreviewMessage): void {
    if (chosen !== this.chosen || this.isInferredFor(geometryKey)) return;
    const isUsable = preview !== undefined && !preview.problem;
    this.inferred = isUsable ? { geometryKey, chosen, call: preview.call, nominate: preview.nominate } : {};
  }

  /** An undefined or repeated `value` clears the choice, so that `part` is inferred from the aim again. */
  setChoice(part: DeclarationPart, value?: string): void {
    this.chosen = { ...this.chosen, [part]: this.chosen[part] === value ? undefined : value, safety: false };
  }

  toggleFlag(flag: "safety" | "push"): void {
    this.chosen = { ...this.chosen, [flag]: !this.chosen[flag] };
  }

  replaceChoices({ call, nominate, safety, push }: MoveDeclarations): void {
    batch(() => {
      this.chosen = { ...call, nominee: nominate, safety, push };
      this.inferred = {};
    });
  }

  private isInferredFor(geometryKey: string): boolean {
    return this.inferred.geometryKey === geometryKey && this.inferred.chosen === this.chosen;
  }
}

function buildCall({ ball, pocket }: Partial<Call>): Call | undefined {
  return ball && pocket ? { ball, pocket } : undefined;
}
