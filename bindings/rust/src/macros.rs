//! What several types implement in the same way.

/// Wipes the given fields on request and on drop, and keeps them out of `Debug`.
macro_rules! secret {
    ($type:ident: $($field:tt),+) => {
        impl zeroize::Zeroize for $type {
            fn zeroize(&mut self) {
                $(zeroize::Zeroize::zeroize(&mut self.$field);)+
            }
        }

        impl Drop for $type {
            fn drop(&mut self) {
                zeroize::Zeroize::zeroize(self);
            }
        }

        impl zeroize::ZeroizeOnDrop for $type {}

        impl core::fmt::Debug for $type {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($type)).finish_non_exhaustive()
            }
        }
    };
}

/// Implements an operator for values and references, from its form on two references.
macro_rules! operator {
    ($trait:ident::$method:ident($a:ident: $left:ty, $b:ident: $right:ty) -> $out:ty $body:block) => {
        impl core::ops::$trait<&$right> for &$left {
            type Output = $out;
            fn $method(self, $b: &$right) -> $out {
                let $a = self;
                $body
            }
        }
        operator!(@borrow $trait::$method, $left, $right, $out, $left, $right);
        operator!(@borrow $trait::$method, $left, &$right, $out, $left, $right);
        operator!(@borrow $trait::$method, &$left, $right, $out, $left, $right);
    };
    (@borrow $trait:ident::$method:ident, $own:ty, $other:ty, $out:ty, $left:ty, $right:ty) => {
        impl core::ops::$trait<$other> for $own {
            type Output = $out;
            fn $method(self, other: $other) -> $out {
                <&$left as core::ops::$trait<&$right>>::$method(&self, &other)
            }
        }
    };
}

/// Implements `+`, `-` and negation for a type that has `fn sum` and `fn negated`.
macro_rules! additive {
    ($type:ty) => {
        operator!(Add::add(a: $type, b: $type) -> $type { a.sum(b) });
        operator!(Sub::sub(a: $type, b: $type) -> $type { a.sum(&b.negated()) });

        impl core::ops::Neg for &$type {
            type Output = $type;
            fn neg(self) -> $type {
                self.negated()
            }
        }

        impl core::ops::Neg for $type {
            type Output = $type;
            fn neg(self) -> $type {
                self.negated()
            }
        }
    };
}

/// The types that ECDSA and EC-SDSA both have, given the scheme's three C functions.
macro_rules! binary_signatures {
    ($sign:ident, $sign_hedged:ident, $verify:ident) => {
        /// A signature, as `r || s`. Its length is checked against the curve when it is verified.
        #[derive(Clone, Debug, Eq, PartialEq)]
        pub struct Signature(Bytes);

        impl Signature {
            /// The bytes of `r || s`.
            pub fn as_bytes(&self) -> &[u8] {
                &self.0
            }
        }

        impl TryFrom<&[u8]> for Signature {
            type Error = Error;
            fn try_from(bytes: &[u8]) -> Result<Self, Error> {
                Bytes::copy_of(bytes).map(Self)
            }
        }

        impl From<Signature> for Bytes {
            fn from(signature: Signature) -> Self {
                signature.0
            }
        }

        impl signature::SignatureEncoding for Signature {
            type Repr = Bytes;
        }

        /// A private key and the hash that it signs with. `Signer` is deterministic, and
        /// `RandomizedSigner` also mixes random bytes into the nonce.
        #[derive(Clone, Debug)]
        pub struct SigningKey {
            key: SecretKey,
            hash: Hash,
        }

        impl SigningKey {
            /// Pairs a key with a hash.
            pub fn new(key: SecretKey, hash: Hash) -> Self {
                Self { key, hash }
            }
        }

        impl zeroize::Zeroize for SigningKey {
            fn zeroize(&mut self) {
                self.key.zeroize();
            }
        }

        impl zeroize::ZeroizeOnDrop for SigningKey {}

        impl signature::Keypair for SigningKey {
            type VerifyingKey = VerifyingKey;
            fn verifying_key(&self) -> VerifyingKey {
                VerifyingKey::new(self.key.public_key(), self.hash)
            }
        }

        impl signature::Signer<Signature> for SigningKey {
            fn try_sign(&self, msg: &[u8]) -> signature::Result<Signature> {
                // SAFETY: `len` is the capacity of `out`.
                let wire = Bytes::fill(|out, len| unsafe {
                    sys::$sign(out, len, &self.key.0, self.hash as _, msg.as_ptr(), msg.len())
                });
                Ok(Signature(wire?))
            }
        }

        impl signature::RandomizedSigner<Signature> for SigningKey {
            fn try_sign_with_rng<R: rand_core::TryCryptoRng + ?Sized>(
                &self,
                rng: &mut R,
                msg: &[u8],
            ) -> signature::Result<Signature> {
                let (key, hash) = (&self.key.0, self.hash as _);
                let wire = crate::random::lend(rng, |rng| {
                    // SAFETY: as for `try_sign`.
                    Bytes::fill(|out, len| unsafe {
                        sys::$sign_hedged(out, len, key, hash, msg.as_ptr(), msg.len(), rng)
                    })
                });
                Ok(Signature(wire?))
            }
        }

        /// A public key and the hash that it verifies with.
        #[derive(Clone, Debug, Eq, Hash, PartialEq)]
        pub struct VerifyingKey {
            key: PublicKey,
            hash: Hash,
        }

        impl VerifyingKey {
            /// Pairs a key with a hash.
            pub fn new(key: PublicKey, hash: Hash) -> Self {
                Self { key, hash }
            }

            /// Builds a table, to verify many signatures faster.
            #[cfg(feature = "alloc")]
            pub fn precompute(&self) -> crate::Precomputed<Self> {
                // SAFETY: the curve is one of the library's.
                let size = unsafe { sys::ncv_ec_table_size(self.key.curve().0) };
                // SAFETY: the table stays in place for as long as the key that points to it.
                crate::Precomputed::new(self, size, |fast, table, len| unsafe {
                    sys::ncv_ec_public_precompute(&mut fast.key.0, table, len)
                })
            }

            /// The key alone.
            pub fn public_key(&self) -> &PublicKey {
                &self.key
            }
        }

        impl signature::Verifier<Signature> for VerifyingKey {
            fn verify(&self, msg: &[u8], signature: &Signature) -> signature::Result<()> {
                let (key, hash, wire) = (&self.key.0, self.hash as _, signature.as_bytes());
                // SAFETY: the library checks the signature's length.
                let status = unsafe {
                    sys::$verify(key, hash, msg.as_ptr(), msg.len(), wire.as_ptr(), wire.len())
                };
                Ok(status.check()?)
            }
        }
    };
}
