module circl-peer

go 1.22.0

require github.com/cloudflare/circl v1.6.5
