apiVersion: v1
kind: Namespace
metadata:
  name: drover-demo
---
# Becomes a Redis cache, its endpoint in "output", and a Service named sessions.
apiVersion: service-operator.aws/v1alpha1
kind: ElastiCache
metadata:
  name: sessions
  namespace: drover-demo
spec:
  engine: redis
  engineVersion: "7.1"
  cacheNodeType: cache.t4g.small
---
# In the demo, the first create of this one fails and is rolled back.
apiVersion: service-operator.aws/v1alpha1
kind: ElastiCache
metadata:
  name: carts
  namespace: drover-demo
spec:
  engine: memcached
  cacheNodeType: cache.t4g.small
  numCacheNodes: 2
