# The permissions that the routes in this folder need. After you change a route, print them again with "drover rbac".
@MANIFESTS@
