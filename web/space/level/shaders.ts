// The shaders of a level's surfaces. Each does only what its pass needs, as some machines run them
// in software.

import {
  CustomBlending,
  DstColorFactor,
  type IUniform,
  OneFactor,
  OneMinusSrcAlphaFactor,
  ShaderMaterial,
  type ShaderMaterialParameters,
} from "three";
import { hasGraphicsCard } from "../../stage/graphics-card";
import type { Pass } from "./batches";
import { MOST_LAMPS } from "./lamps";
import { POSE_TEXELS, POSES_IN_A_ROW } from "./parts";
import type { Sheet } from "./sheets";

export type Uniforms = Record<string, IUniform>;

/** `place()` gives a vertex's place in the world, and sets `facing` and `tint`. */
export const PLACING = /* glsl */ `
  in vec3 body; // Opacity, how much it covers what is behind it, and its part.
  uniform highp sampler2D poses;
  uniform int partCount;

  vec3 place(out vec3 facing, out vec4 tint) {
    #ifdef MOVES
      int slot = gl_InstanceID * partCount + int(body.z);
      ivec2 at = ivec2(slot % ${POSES_IN_A_ROW} * ${POSE_TEXELS}, slot / ${POSES_IN_A_ROW});
      #define POSE(texel) texelFetch(poses, at + ivec2(texel, 0), 0)
      mat3 turn = mat3(POSE(0).xyz, POSE(1).xyz, POSE(2).xyz);
      facing = turn * normal;
      tint = POSE(4);
      return turn * position + POSE(3).xyz;
    #else
      facing = normal;
      tint = vec4(1.0);
      return position;
    #endif
  }
`;

const varyings = (way: "in" | "out") => /* glsl */ `
  ${way} vec4 vPlaces;
  ${way} vec4 vLight;
  ${way} vec3 vWorld;
  ${way} vec3 vFacing;
  flat ${way} vec2 vLayers;
  flat ${way} vec2 vSwell;
  ${way} vec2 vBody;
  flat ${way} vec4 vTint;
`;

const VERTEX_SHADER = /* glsl */ `
  in vec4 places; // In its layer, and in the lightmaps' atlas.
  in vec4 light;  // Its own, and how much of the lightmap's is added.
  in vec4 layers; // The first frame's, how many frames, how many a second, and the glow's or -1.
  in vec4 motion; // Scrolling, in layers a second; and for a liquid, its picture's size in a layer.
  uniform float seconds;
  ${varyings("out")}
  ${PLACING}

  void main() {
    vWorld = place(vFacing, vTint);
    vPlaces = vec4(places.xy + fract(motion.xy * seconds), places.zw);
    vLight = light;
    vLayers = vec2(layers.x + floor(mod(floor(seconds * layers.z) + 0.5, layers.y)), layers.w);
    vSwell = motion.zw;
    vBody = body.xy;
    gl_Position = projectionMatrix * (viewMatrix * vec4(vWorld, 1.0));
  }
`;

const FRAGMENT_SHADER = /* glsl */ `
  uniform mediump sampler2DArray sheet;
  uniform sampler2D lightmaps;
  uniform float seconds;
  uniform int lampCount;
  uniform vec4 lampPlaces[${MOST_LAMPS}];
  uniform vec3 lampColors[${MOST_LAMPS}];
  ${varyings("in")}

  vec4 picture(vec2 at, float layer) {
    #ifdef CRISP_SIDE
      // Neighbouring texels are mixed only across the one pixel where they meet.
      vec2 texel = at * CRISP_SIDE, seam = round(texel);
      texel = seam + clamp((texel - seam) / clamp(fwidth(texel), 1e-4, 1.0), -0.5, 0.5);
      return textureGrad(sheet, vec3(texel / CRISP_SIDE, layer), dFdx(at), dFdy(at));
    #else
      return texture(sheet, vec3(at, layer));
    #endif
  }

  vec3 lamplight() {
    vec3 sum = vec3(0.0);
    for (int lamp = 0; lamp < lampCount; lamp++) {
      vec3 way = (lampPlaces[lamp].xyz - vWorld) * lampPlaces[lamp].w;
      float gap = max(length(way), 1e-3);
      float slant = clamp(0.5 + dot(way, vFacing) / gap, 0.0, 1.0);
      sum += lampColors[lamp] * (max(1.0 - gap, 0.0) * slant * 1.5);
    }
    return sum;
  }

  void main() {
    vec2 at = vPlaces.xy;
    #ifdef LIVELY
      at += vSwell * 0.06 * sin(at.yx / max(vSwell.yx, 1e-4) * 3.1416 + seconds * 1.5);
    #endif
    vec4 color = picture(at, vLayers.x);
    vec3 light = vLight.rgb + vLight.a * texture(lightmaps, vPlaces.zw).rgb;
    color.rgb *= light + lamplight();
    #ifdef LIVELY
      color.rgb += picture(at, max(vLayers.y, 0.0)).rgb * step(0.0, vLayers.y);
    #endif
    #ifdef CUTOUT
      if (color.a < 0.45) discard;
      color.rgb /= color.a;
    #endif
    #ifdef MOVES
      color.rgb *= vTint.rgb;
    #endif
    #ifdef LAYERED
      gl_FragColor = vec4(color.rgb, color.a * vBody.y) * (vBody.x * vTint.a);
    #else
      #ifdef MOVES
        // A solid part fades by losing pixels, so it needs no sorting.
        if (fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) >= vTint.a) discard;
      #endif
      gl_FragColor = vec4(color.rgb, 1.0);
    #endif
  }
`;

/** Over a wall, and not fighting it for the same depth. */
const DECAL = { polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -1 };
const LAYERED: ShaderMaterialParameters = {
  ...DECAL,
  defines: { LIVELY: true, LAYERED: true },
  transparent: true,
  depthWrite: false,
  blending: CustomBlending,
  blendDst: OneMinusSrcAlphaFactor,
};

const PASSES: Record<Pass, ShaderMaterialParameters> = {
  plain: {},
  lively: { defines: { LIVELY: true } },
  cutout: { ...DECAL, defines: { LIVELY: true, CUTOUT: true } },
  blended: { ...LAYERED, blendSrc: OneFactor },
  multiplied: { ...LAYERED, blendSrc: DstColorFactor },
};

export function surfaceMaterial(pass: Pass, sheet: Sheet, moves: boolean, shared: Uniforms) {
  const sharpened = sheet.crisp && hasGraphicsCard();
  return new ShaderMaterial({
    ...PASSES[pass],
    defines: {
      ...PASSES[pass].defines,
      MOVES: moves,
      CRISP_SIDE: sharpened && sheet.texture.image.width.toFixed(1),
    },
    uniforms: { ...shared, sheet: { value: sheet.texture } },
    vertexShader: VERTEX_SHADER,
    fragmentShader: FRAGMENT_SHADER,
  });
}
