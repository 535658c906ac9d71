import {
  type BufferGeometry,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  type ShaderMaterial,
} from "three";

/** An instanced mesh: any number of instances of `shape` in one draw call, each with its own vec4 attributes. */
export class InstanceBatch extends Mesh<InstancedBufferGeometry, ShaderMaterial> {
  private buffer: InstancedInterleavedBuffer | undefined;

  constructor(
    shape: BufferGeometry,
    material: ShaderMaterial,
    private readonly attributeNames: readonly string[],
  ) {
    super(new InstancedBufferGeometry(), material);
    this.geometry.setIndex(shape.index).setAttribute("position", shape.getAttribute("position"));
    this.frustumCulled = false;
    this.visible = false;
  }

  /** `values` holds four numbers per attribute for each instance, interleaved in the order of `attributeNames`. */
  setInstances(values: readonly number[]): void {
    const stride = 4 * this.attributeNames.length;
    if (!this.buffer || this.buffer.array.length < values.length) {
      this.geometry.dispose(); // frees the old buffer, and resets the renderer's cached instance count
      this.buffer = new InstancedInterleavedBuffer(new Float32Array(2 * values.length + stride), stride);
      this.buffer.setUsage(DynamicDrawUsage);
      for (const [i, name] of this.attributeNames.entries()) {
        this.geometry.setAttribute(name, new InterleavedBufferAttribute(this.buffer, 4, 4 * i));
      }
    }
    this.buffer.set(values, 0).needsUpdate = true;
    this.geometry.instanceCount = values.length / stride;
    this.visible = values.length > 0;
  }
}
