# Folders that are one database. A folder is one if it has every path of one entry in `signs`.
#   transient: what the running server keeps there about itself, which is not saved.
#   links: the symbolic links that lead to more of the database.
- kind: PostgreSQL
  signs: [[PG_VERSION, global/pg_control]]
  transient: [postmaster.pid, postmaster.opts]
  links: [pg_wal, pg_xlog, "pg_tblspc/*"]
- kind: MySQL or MariaDB
  signs: [[ibdata1], [mysql.ibd], [aria_log_control]]
  transient: ["*.pid"]
- kind: MongoDB
  signs: [[WiredTiger, WiredTiger.wt]]
  transient: [diagnostic.data]
- kind: Redis
  signs: [[appendonly.aof.manifest], [appendonlydir/appendonly.aof.manifest]]
- kind: LevelDB or RocksDB
  signs: [[CURRENT, LOCK, LOG]]
- kind: etcd
  signs: [[member/wal, member/snap/db]]
- kind: LMDB
  signs: [[data.mdb, lock.mdb]]
