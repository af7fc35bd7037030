/* lamp { { map wrong.tga } } */
lamp // A comment, with a } in it.
{
    { map $lightmap }
    { map Art\Stone.tga
      blendFunc filter }
    { map art/grain.tga
      blendFunc GL_DST_COLOR GL_SRC_COLOR }
    { map art/glow
      blendfunc gl_one gl_one }
}
GRATE {
    cull none
    { map art/stone.tga
      alphaFunc GE128 }
    { map $lightmap
      blendFunc filter }
}
chrome{
    { map art/glow.tga
      tcGen environment }
    { map art/stone.tga
      blendFunc blend }
}
flame {
    { animMap 10 art/glow.tga art/gone.tga art/grain.tga
      blendFunc add
      rgbGen const ( 0.5 0.25 1 ) }
}
belt {
    polygonOffset
    { map art/stone.tga
      tcMod scroll 1 -2
      tcMod scale 3 0.5 }
}
water {
    { map art/grain.tga
      blendFunc GL_DST_COLOR GL_ONE }
}
fog { fogParms ( 1 1 1 ) 256 }
sky {
    skyParms art/box 512 -
    { map art/glow.tga
      blendFunc add
      tcMod scale 5 10 }
}
stain { { map art/glow.tga
          blendFunc GL_DST_COLOR GL_ONE } }
terrain {
    { map art/stone.tga }
    { map art/grain.tga
      blendFunc GL_SRC_ALPHA GL_ONE_MINUS_SRC_ALPHA
      alphaGen vertex }
    { map $lightmap
      blendFunc filter }
}
lost { { map art/gone.tga } }
