/** A record as an action takes it: any field, at any depth, may be left out for its default. */
export type Draft<T> = T extends readonly (infer Item)[]
  ? readonly Draft<Item>[]
  : T extends object
    ? { [Field in keyof T]?: Draft<T[Field]> }
    : T;
