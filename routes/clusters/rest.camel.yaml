# This file declares the HTTP paths, which openapi.yaml describes. Each path only calls a direct: route, so that a
# custom route can replace the handler.
- rest:
    path: /api/v1
    get:
      - id: openapi-entry
        description: Returns the OpenAPI document.
        path: /openapi.json
        to: direct:cluster-api-document

- rest:
    path: /api/v1/region/{region}/cluster
    get:
      - {id: cluster-list-entry, description: Lists clusters., to: "direct:cluster-api-list"}
      - {id: cluster-get-entry, description: Describes a cluster., path: "/{name}", to: "direct:cluster-api-get"}
      - {id: cluster-logs-entry, description: Returns the last Job's log., path: "/{name}/logs", to: "direct:cluster-api-logs"}
    post:
      - {id: cluster-create-entry, description: Creates a cluster., path: "/{name}", to: "direct:cluster-api-create"}
      - {id: cluster-scale-up-entry, description: Adds nodes., path: "/{name}/scaleup", to: "direct:cluster-api-scale-up"}
      - {id: cluster-scale-down-entry, description: Removes nodes., path: "/{name}/scaledown", to: "direct:cluster-api-scale-down"}
      - {id: cluster-upgrade-entry, description: Upgrades a cluster., path: "/{name}/upgrade", to: "direct:cluster-api-upgrade"}
      - {id: cluster-masters-entry, description: Changes the masters., path: "/{name}/masters", to: "direct:cluster-api-masters"}
      - {id: cluster-renew-entry, description: Renews the certificates., path: "/{name}/renew", to: "direct:cluster-api-renew"}
      - {id: cluster-callback-entry, description: Takes a Job's callback., path: "/{name}/{operation}/callback", to: "direct:cluster-callback"}
    delete:
      - {id: cluster-delete-entry, description: Deletes a cluster., path: "/{name}", to: "direct:cluster-api-delete"}
