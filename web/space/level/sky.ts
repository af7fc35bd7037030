// A sky: what is seen through its surfaces, as if from far away. It is a box, or clouds on a dome,
// or clouds over a box.

import { DataArrayTexture, DataTexture, LinearFilter, ShaderMaterial, type Texture } from "three";
import { opaque, painted, premultiplied, resized } from "../pixels";
import type { Cloud, Material } from "./baked";
import type { Pictures } from "./pictures";
import { PLACING, type Uniforms } from "./shaders";
import { setFiltering } from "./sheets";

type Layer = Omit<Cloud, "picture"> & { pixels: ImageData };

const LARGEST_BOX_SIDE = 1024;
/** In pictures a second, for the back of a sky of two layers. Its front goes twice as fast. */
const DRIFT = 1 / 16;

const VERTEX_SHADER = /* glsl */ `
  out vec3 vWay;
  ${PLACING}

  void main() {
    vec3 facing;
    vec4 tint;
    vec3 world = place(facing, tint);
    vWay = world - cameraPosition;
    gl_Position = projectionMatrix * (viewMatrix * vec4(world, 1.0));
  }
`;

const BOX = /* glsl */ `
  uniform mediump sampler2DArray box;

  // Its sides are upright. Its top and bottom are as seen by facing +x, and then tilting.
  vec3 boxColor(vec3 way) {
    vec3 size = abs(way), toward = sign(way);
    vec4 seen = size.z >= max(size.x, size.y) ? vec4(-way.y, way.x * toward.z, way.z, 4.0)
              : size.x >= size.y              ? vec4(-way.y * toward.x, -way.z, way.x, 0.0)
                                              : vec4(way.x * toward.y, -way.z, way.y, 2.0);
    return texture(box, vec3(0.5 + 0.5 * seen.xy / abs(seen.z), seen.w + step(seen.z, 0.0))).rgb;
  }
`;

const LAYING: Record<Cloud["kind"], string> = {
  solid: "cloud.rgb",
  blended: "cloud.rgb + color * (1.0 - cloud.a)",
  added: "color + cloud.rgb",
  multiplied: "color * cloud.rgb",
};

export function skyMaterial(sky: Material, pictures: Pictures, moves: boolean, shared: Uniforms) {
  const layers = layersOf(sky, pictures);
  const box = sky.skyBox.length > 0 ? boxOf(sky.skyBox.map(pictures)) : null;
  const clouds = layers.map(({ pixels, kind }) => {
    const { data, width, height } = kind === "blended" ? premultiplied(pixels) : pixels;
    const texture = new DataTexture(data, width, height);
    setFiltering(texture, false);
    return texture;
  });
  const material = new ShaderMaterial({
    defines: { MOVES: moves },
    uniforms: { ...shared, box: { value: box }, clouds: { value: clouds } },
    vertexShader: VERTEX_SHADER,
    fragmentShader: fragmentShader(box !== null, layers),
  });
  material.addEventListener("dispose", () => {
    for (const texture of [box, ...clouds]) texture?.dispose();
  });
  return material;
}

function fragmentShader(hasBox: boolean, layers: Layer[]): string {
  const numbers = (values: readonly number[]) => values.map((value) => value.toFixed(5)).join();
  const laying = layers.map(
    ({ kind, scale, scroll, tint }, index) => /* glsl */ `
      drift = fract(vec2(${numbers(scroll)}) * seconds);
      cloud = texture(clouds[${index}], dome * vec2(${numbers(scale)}) + drift);
      cloud.rgb *= vec3(${numbers(tint)});
      color = ${LAYING[kind]};`,
  );
  return /* glsl */ `
    in vec3 vWay;
    uniform float seconds;
    ${layers.length > 0 ? `uniform sampler2D clouds[${layers.length}];` : ""}
    ${hasBox ? BOX : ""}

    void main() {
      vec3 color = ${hasBox ? "boxColor(vWay)" : "vec3(0.0)"};
      // A dome three times as wide as it is high. Overhead, a picture spans a radian.
      vec2 drift, dome = 3.0 * vWay.xy / length(vWay * vec3(1.0, 1.0, 3.0));
      vec4 cloud;
      ${laying.join("")}
      gl_FragColor = vec4(color, 1.0);
    }
  `;
}

function layersOf({ frames, skyBox, clouds }: Material, pictures: Pictures): Layer[] {
  if (skyBox.length > 0 || clouds.length > 0) {
    const white = painted(1, 1, () => [255, 255, 255, 255]);
    return clouds.map((each) => ({
      ...each,
      pixels: each.picture === null ? white : pictures(each.picture),
    }));
  }
  const pixels = pictures(frames[0]);
  const back = { kind: "solid", scale: [1, 1], scroll: [DRIFT, DRIFT], tint: [1, 1, 1] } as const;
  if (pixels.width !== 2 * pixels.height) return [{ ...back, pixels }];
  return [
    { ...back, pixels: halfOf(pixels, "back") },
    { ...back, pixels: halfOf(pixels, "front"), kind: "blended", scroll: [2 * DRIFT, 2 * DRIFT] },
  ];
}

/** Quake's sky has its front on the left, with holes where it is black, and its back on the right. */
function halfOf({ data, width, height }: ImageData, half: "front" | "back"): ImageData {
  return painted(height, height, (x, y) => {
    const at = (y * width + x + (half === "back" ? height : 0)) * 4;
    const color = data.subarray(at, at + 4);
    return half === "front" && !color[0] && !color[1] && !color[2] ? [0, 0, 0, 0] : color;
  });
}

function boxOf(sides: ImageData[]): Texture {
  const side = Math.min(Math.max(...sides.map(({ width }) => width)), LARGEST_BOX_SIDE);
  const texels = new Uint8Array(side * side * 4 * sides.length);
  for (const [index, pixels] of sides.entries()) {
    texels.set(resized(opaque(pixels), side, side, true).data, index * side * side * 4);
  }
  const texture = new DataArrayTexture(texels, side, side, sides.length);
  texture.magFilter = texture.minFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}
