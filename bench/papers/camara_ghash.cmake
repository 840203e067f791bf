if(ncv_arch STREQUAL "armv7" AND "gcm" IN_LIST ncv_modules)
  ncv_add_bench(camara_ghash papers/camara_ghash.c papers/camara_ghash_armv7.S)
endif()
