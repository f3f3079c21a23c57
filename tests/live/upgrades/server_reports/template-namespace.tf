resource "kubernetes_stateful_set_v1" "db" {
  wait_for_rollout = false

  metadata {
    name      = "db"
    namespace = "kube-public"
  }
  spec {
    service_name = "db"
    selector {
      match_labels = { app = "db" }
    }
    template {
      metadata {
        labels = { app = "db" }
      }
      spec {
        container {
          name  = "db"
          image = "never-pulled"
        }
      }
    }
  }
}

resource "kubernetes_cron_job_v1" "dump" {
  metadata {
    name      = "dump"
    namespace = "kube-public"
  }
  spec {
    schedule = "0 3 * * *"
    job_template {
      metadata {}
      spec {
        template {
          metadata {}
          spec {
            container {
              name  = "dump"
              image = "never-pulled"
            }
          }
        }
      }
    }
  }
}

# The control: it has no template.
resource "kubernetes_config_map_v1" "settings" {
  metadata {
    name      = "settings"
    namespace = "kube-public"
  }
  data = { pool = "10" }
}
