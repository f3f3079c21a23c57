resource "kubernetes_deployment" "worker" {
  wait_for_rollout = false

  metadata {
    name = "worker"
  }
  spec {
    selector {
      match_labels = { app = "worker" }
    }
    template {
      metadata {
        labels = { app = "worker" }
      }
      spec {
        container {
          name  = "worker"
          image = "never-pulled"
        }
        volume {
          name = "scratch"
          empty_dir {}
        }
      }
    }
  }
}
