import { Mesh, ShaderMaterial, Texture, type Vector3, Scene as World } from "three";
import type { TableGeometry } from "../api-types";
import type { Scene } from "../table/scene";
import { BallRenderer } from "./balls";
import { CueRenderer } from "./cue";
import { GhostRenderer } from "./ghost";
import { Lighting } from "./lighting";
import { MarkRenderer } from "./marks";
import { buildStaticMeshes } from "./materials";
import { ShadowRenderer } from "./shadows";

/** All the meshes for one table. Each is one draw call, regardless of the number of balls. */
export class SceneGraph {
  readonly root = new World();
  readonly lighting: Lighting;
  readonly marks: MarkRenderer;
  readonly balls: BallRenderer;
  private readonly dynamicRenderers: { mesh: Mesh; updateFromScene(scene: Scene, eye: Vector3): void }[];

  constructor(readonly table: TableGeometry) {
    this.lighting = new Lighting(table);
    this.marks = new MarkRenderer(table, this.lighting);
    this.balls = new BallRenderer(table, this.lighting);
    this.dynamicRenderers = [
      this.balls,
      ...[ShadowRenderer, GhostRenderer, CueRenderer].map((Renderer) => new Renderer(table, this.lighting)),
    ];
    this.root.add(...buildStaticMeshes(table, this.lighting), this.marks.areas, this.marks.lines);
    this.root.add(...this.dynamicRenderers.map((renderer) => renderer.mesh));
  }

  updateFromScene(scene: Scene, eye: Vector3): void {
    for (const renderer of this.dynamicRenderers) renderer.updateFromScene(scene, eye);
  }

  dispose(): void {
    for (const mesh of this.root.children) {
      if (!(mesh instanceof Mesh && mesh.material instanceof ShaderMaterial)) continue;
      mesh.geometry.dispose();
      mesh.material.dispose();
      for (const { value } of Object.values(mesh.material.uniforms)) if (value instanceof Texture) value.dispose();
    }
  }
}
