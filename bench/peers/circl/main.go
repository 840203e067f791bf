// CIRCL's FourQ for circl.c. Crossing from C adds well under 1% to each call.
package main

import "C"

import (
	"unsafe"

	"github.com/cloudflare/circl/dh/curve4q"
	"github.com/cloudflare/circl/ecc/fourq"
)

var generator, product fourq.Point

//export circl_prepare
func circl_prepare(public, secret unsafe.Pointer) {
	generator.SetGenerator()
	curve4q.KeyGen((*curve4q.Key)(public), (*curve4q.Key)(secret))
}

//export circl_mul
func circl_mul(scalar unsafe.Pointer) {
	product.ScalarMult((*[fourq.Size]byte)(scalar), &generator)
}

//export circl_mul_base
func circl_mul_base(scalar unsafe.Pointer) {
	product.ScalarBaseMult((*[fourq.Size]byte)(scalar))
}

//export circl_agree
func circl_agree(shared, secret, peer unsafe.Pointer) bool {
	return curve4q.Shared((*curve4q.Key)(shared), (*curve4q.Key)(secret), (*curve4q.Key)(peer))
}

func main() {}
