// How a model is posed, lit and painted.

import { BackSide, FrontSide, type IUniform, ShaderMaterial, type Texture } from "three";
import { SEEN_THROUGH } from "./instances";

/** Of the texture that holds a model's poses. */
export const POSES_WIDTH = 2048;

/** What each copy of a model says of itself. */
export const MODEL_FIELDS = [
  "origin", // With 1 if it is held.
  "turn", // A quaternion.
  "stretch",
  "passage", // The first poses of two frames, and the share of the second.
  "tint",
  "levelLight",
  "lampLight",
  "lampWay",
];

const VERTEX_SHADER = /* glsl */ `
  in vec4 ${MODEL_FIELDS.join(", ")};
  in vec2 place;
  in vec4 paint;
  in vec4 glow; // With how much it is tinted.
  uniform highp usampler2D poses;
  uniform vec3 mins, maxs;
  out vec2 vPlace;
  out vec4 vLit;
  out vec3 vGlow, vTint;

  // A level's light has no direction. This one shows a model's form.
  const vec3 SUN = vec3(0.48, 0.36, 0.8);

  uvec4 poseIn(float frame) {
    int at = int(frame) + gl_VertexID;
    return texelFetch(poses, ivec2(at % ${POSES_WIDTH}, at / ${POSES_WIDTH}), 0);
  }

  vec3 normalOf(uvec4 pose) {
    vec2 flattened = vec2(pose.w & 255u, pose.w >> 8) / 127.5 - 1.0;
    float height = 1.0 - abs(flattened.x) - abs(flattened.y);
    return normalize(vec3(flattened - sign(flattened) * max(-height, 0.0), height));
  }

  vec3 turned(vec3 vector) {
    return vector + 2.0 * cross(turn.xyz, cross(turn.xyz, vector) + turn.w * vector);
  }

  void main() {
    uvec4 first = poseIn(passage.x), second = poseIn(passage.y);
    vec3 point = mix(mins, maxs, mix(vec3(first.xyz), vec3(second.xyz), passage.z) / 65535.0);
    vec3 facing = mix(normalOf(first), normalOf(second), passage.z);
    facing = normalize(turned(facing * sign(stretch.xyz + 1e-9)) + 1e-6);

    vec3 light = levelLight.rgb * (0.85 + 0.35 * dot(facing, SUN));
    light += lampLight.rgb * clamp(0.5 + dot(facing, lampWay.xyz), 0.0, 1.0);
    vTint = mix(vec3(1.0), tint.rgb, glow.a);
    vLit = vec4(paint.rgb * light, paint.a * tint.a);
    vGlow = glow.rgb;
    vPlace = place;

    gl_Position = projectionMatrix * (viewMatrix * vec4(origin.xyz + turned(point * stretch.xyz), 1.0));
    // What is held keeps its own order of depth, but nearer than any wall.
    gl_Position.z = mix(gl_Position.z, -gl_Position.w, 0.95 * origin.w);
  }
`;

const FRAGMENT_SHADER = /* glsl */ `
  uniform sampler2D picture, glowing;
  in vec2 vPlace;
  in vec4 vLit;
  in vec3 vGlow, vTint;

  void main() {
    vec4 skin = texture(picture, vPlace);
    vec3 color = (skin.rgb * vLit.rgb + texture(glowing, vPlace).rgb + vGlow) * vTint;
    #ifdef BLENDED
      gl_FragColor = vec4(min(color, 1.0), 1.0) * (skin.a * vLit.a);
    #else
      if (skin.a < 0.5) discard;
      gl_FragColor = vec4(color, 1.0);
    #endif
  }
`;

export interface Finish {
  picture: Texture;
  glowing: Texture;
  blended: boolean;
  mirrored: boolean;
}

/** The uniforms are `poses`, `mins` and `maxs`. */
export function modelMaterial(uniforms: Record<string, IUniform>, finish: Finish): ShaderMaterial {
  const { picture, glowing, blended, mirrored } = finish;
  return new ShaderMaterial({
    vertexShader: VERTEX_SHADER,
    fragmentShader: FRAGMENT_SHADER,
    uniforms: { ...uniforms, picture: { value: picture }, glowing: { value: glowing } },
    side: mirrored ? BackSide : FrontSide,
    ...(blended && { ...SEEN_THROUGH, defines: { BLENDED: true } }),
  });
}
