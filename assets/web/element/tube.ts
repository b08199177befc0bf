// Drawing the picture with scanlines or as a television, by WebGL.

import { make } from "../common/dom.ts";
import shader from "./tube.glsl";

/** One triangle that covers the canvas. */
const CORNERS = `#version 300 es
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }`;

interface Renderer {
  canvas: HTMLCanvasElement;
  gl: WebGL2RenderingContext;
  program: WebGLProgram;
}

function startRenderer(): Renderer | null {
  const canvas = make("canvas");
  const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  if (!gl) return null;
  const program = gl.createProgram();
  const attach = (kind: number, source: string): void => {
    const stage = gl.createShader(kind);
    if (!stage) return;
    gl.shaderSource(stage, source);
    gl.compileShader(stage);
    gl.attachShader(program, stage);
  };
  attach(gl.VERTEX_SHADER, CORNERS);
  attach(gl.FRAGMENT_SHADER, shader);
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) return null;
  gl.useProgram(program);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  return { canvas, gl, program };
}

export class Tube {
  /** It is started at its first use, and is null if the browser has no WebGL 2. */
  #renderer: Renderer | null | undefined;

  /** Gives a canvas of this size that has the picture, if the browser can draw one. */
  draw(image: ImageData, width: number, height: number, isTelevision: boolean): HTMLCanvasElement | undefined {
    // A phone takes the GPU away from a tab that is hidden.
    if (this.#renderer === undefined || this.#renderer?.gl.isContextLost()) this.#renderer = startRenderer();
    if (!this.#renderer) return undefined;
    const { canvas, gl, program } = this.#renderer;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    gl.viewport(0, 0, width, height);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
    gl.uniform2f(gl.getUniformLocation(program, "size"), width, height);
    gl.uniform1i(gl.getUniformLocation(program, "is_television"), Number(isTelevision));
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    return canvas;
  }
}
