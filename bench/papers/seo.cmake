if("gf2m" IN_LIST ncv_modules AND "poly" IN_LIST ncv_modules AND ncv_arch STREQUAL "aarch64"
   AND "neon" IN_LIST ncv_backends AND "pmull" IN_LIST ncv_backends)
  ncv_add_bench(seo papers/seo.c papers/seo_aarch64.S)
endif()
