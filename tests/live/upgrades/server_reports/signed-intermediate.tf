resource "vault_mount" "pki" {
  for_each = toset(["root", "issuing"])
  path     = each.key
  type     = "pki"
}

resource "vault_pki_secret_backend_root_cert" "root" {
  backend     = vault_mount.pki["root"].path
  type        = "internal"
  common_name = "Root"
  ttl         = "720h"
}

resource "vault_pki_secret_backend_intermediate_cert_request" "issuing" {
  backend     = vault_mount.pki["issuing"].path
  type        = "internal"
  common_name = "Issuing"
}

resource "vault_pki_secret_backend_root_sign_intermediate" "issuing" {
  backend     = vault_pki_secret_backend_root_cert.root.backend
  csr         = vault_pki_secret_backend_intermediate_cert_request.issuing.csr
  common_name = "Issuing"
  ttl         = "240h"
}

resource "vault_pki_secret_backend_intermediate_set_signed" "issuing" {
  backend     = vault_mount.pki["issuing"].path
  certificate = vault_pki_secret_backend_root_sign_intermediate.issuing.certificate
}
