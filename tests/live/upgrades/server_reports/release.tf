resource "helm_release" "shop" {
  name   = "shop"
  chart  = "${path.module}/chart"
  values = [yamlencode({ greeting = "hello" })]
}
