module "logs" {
  source   = "./modules/logging"
  services = ["api", "checkout", "search.v2"]
}
