import { Color, Mesh, SphereGeometry } from "three";
import type { TableGeometry } from "../api-types";
import { dangerColour } from "../table/palette";
import type { Scene } from "../table/scene";
import type { Lighting } from "./lighting";
import { renderOrder } from "./render-order";

// A translucent sphere with an opaque rim. A foul adds a cross, so that it is not indicated by colour alone.
const fragmentShader = `
uniform vec3 tint;
uniform float foul;
void main() {
  vec3 n = normalize(worldNormal), toCamera = normalize(cameraPosition - worldPosition);
  float radialDistance = length(cross(n, toCamera)), pixelSize = fwidth(radialDistance);
  float rim = smoothstep(.97 - 1.6 * pixelSize, .97 - .4 * pixelSize, radialDistance);
  vec2 p = abs((mat3(viewMatrix) * (n - toCamera * dot(n, toCamera))).xy);
  float crossMask = foul * smoothRamp(.08 + pixelSize, .08, abs(p.x - p.y)) * step(p.x + p.y, .8);
  gl_FragColor = vec4(linearToOutputTexel(vec4(tint, 1.)).rgb, max(.1 + .25 * pow(radialDistance, 4.), .85 * max(rim, crossMask)));
}`;

/** Draws the cue ball's predicted position at its first contact. */
export class GhostRenderer {
  readonly mesh: Mesh;
  private readonly uniforms = { tint: { value: new Color() }, foul: { value: 0 } };

  constructor(table: TableGeometry, lighting: Lighting) {
    const material = lighting.createOverlayMaterial(fragmentShader, { uniforms: this.uniforms });
    this.mesh = new Mesh(new SphereGeometry(table.ball_radius, 40, 24), material);
    this.mesh.position.z = table.ball_radius;
    this.mesh.renderOrder = renderOrder.ghost;
  }

  updateFromScene({ ghost }: Scene): void {
    this.mesh.visible = ghost !== null;
    if (!ghost) return;
    this.mesh.position.setX(ghost.position.x).setY(ghost.position.y);
    this.uniforms.tint.value.set(ghost.isFoul ? dangerColour : "#ffffff");
    this.uniforms.foul.value = ghost.isFoul ? 1 : 0;
  }
}
