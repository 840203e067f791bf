/* The whole of neoncurve. common.h states the rules that every call follows. */
#ifndef NEONCURVE_NEONCURVE_H
#define NEONCURVE_NEONCURVE_H

#include "common.h"
#include "cpu.h"
#include "ec.h"
#include "ec_point.h"
#include "fourq.h"
#include "gcm.h"
#include "gf2m.h"
#include "hash.h"
#include "kdf.h"
#include "keyfile.h"
#include "poly.h"
#include "random.h"
#include "schnorrq.h"
#include "x25519.h"

#endif
