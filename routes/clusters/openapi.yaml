openapi: 3.0.3
info:
  title: Drover
  version: v1
  description: Creates, scales, upgrades and deletes KubernetesClusters. A body is read as JSON whatever its Content-Type, up to 1 MiB.
security:
  - kubernetesToken: []
paths:
  /api/v1/openapi.json:
    get:
      operationId: getOpenApi
      summary: This document.
      security: []
      responses:
        "200": {description: The document.}
  /api/v1/region/{region}/cluster:
    parameters:
      - $ref: "#/components/parameters/region"
      - $ref: "#/components/parameters/namespace"
    get:
      operationId: listClusters
      summary: Lists the clusters of a region, or of all regions if the region is "-". Needs the verb list.
      responses:
        "200":
          description: The clusters.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Cluster"}}
        default: {$ref: "#/components/responses/Reply"}
  /api/v1/region/{region}/cluster/{name}:
    parameters: &cluster
      - $ref: "#/components/parameters/region"
      - $ref: "#/components/parameters/name"
      - $ref: "#/components/parameters/namespace"
    get:
      operationId: getCluster
      summary: Describes a cluster. Needs get.
      responses:
        "200":
          description: The cluster, without its credentials.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Cluster"}
        default: {$ref: "#/components/responses/Reply"}
    post:
      operationId: createCluster
      summary: Creates a cluster, or with retry repeats a create that failed. Needs create, or for a retry patch.
      requestBody: {$ref: "#/components/requestBodies/Request"}
      responses: &replies
        "200": {$ref: "#/components/responses/Reply"}
        default: {$ref: "#/components/responses/Reply"}
    delete:
      operationId: deleteCluster
      summary: 'Deletes a cluster, or with the body {"retry": true} repeats a teardown that failed. Needs delete.'
      responses: *replies
  /api/v1/region/{region}/cluster/{name}/scaleup:
    parameters: *cluster
    post:
      operationId: scaleUp
      summary: Replaces nodeList with a complete list that drops no node. Needs patch.
      requestBody: {$ref: "#/components/requestBodies/Request"}
      responses: *replies
  /api/v1/region/{region}/cluster/{name}/scaledown:
    parameters: *cluster
    post:
      operationId: scaleDown
      summary: Replaces nodeList with a complete list. Needs patch.
      requestBody: {$ref: "#/components/requestBodies/Request"}
      responses: *replies
  /api/v1/region/{region}/cluster/{name}/upgrade:
    parameters: *cluster
    post:
      operationId: upgrade
      summary: Sets kubeVersion. A downgrade or a skipped minor version gets 409, with the version to go to. Needs patch.
      requestBody: {$ref: "#/components/requestBodies/Request"}
      responses: *replies
  /api/v1/region/{region}/cluster/{name}/masters:
    parameters: *cluster
    post:
      operationId: changeMasters
      summary: Replaces masterList with a complete list. A master that it drops leaves the other lists too. Needs patch.
      requestBody: {$ref: "#/components/requestBodies/Request"}
      responses: *replies
  /api/v1/region/{region}/cluster/{name}/renew:
    parameters: *cluster
    post:
      operationId: renewCertificates
      summary: Renews the certificates of the masters, and the kubeconfig. Needs patch.
      responses: *replies
  /api/v1/region/{region}/cluster/{name}/logs:
    parameters: *cluster
    get:
      operationId: getLogs
      summary: Gives the log of the current or last Job as the message. Needs get on pods/log.
      responses: *replies
  /api/v1/region/{region}/cluster/{name}/{operation}/callback:
    parameters: *cluster
    post:
      operationId: reportResult
      summary: Takes the result of a Job. A repeated callback changes nothing.
      security:
        - callbackToken: []
      parameters:
        - name: operation
          in: path
          required: true
          schema:
            type: string
            enum: [create, scaleup, scaledown, delete, checkupgrade, upgrademaster, upgradenodes, addmaster, removemaster, renew]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Callback"}
      responses: *replies
components:
  securitySchemes:
    kubernetesToken: {type: http, scheme: bearer, description: "A token of the management cluster, whose RBAC decides."}
    callbackToken: {type: http, scheme: bearer, description: The Job's CALLBACK_TOKEN.}
  parameters:
    region: {name: region, in: path, required: true, schema: {type: string}}
    name: {name: name, in: path, required: true, schema: {type: string}}
    namespace: {name: namespace, in: query, schema: {type: string, default: default}}
  requestBodies:
    Request:
      required: true
      content:
        application/json:
          schema:
            allOf:
              - $ref: "#/components/schemas/Spec"
              - type: object
                properties:
                  privateSSHKey: {type: string, description: "PEM, plain or in base64. It is stored in a Secret."}
                  retry: {type: boolean, description: Repeats the operation that failed. The other fields are then ignored.}
  responses:
    Reply:
      description: >-
        200 accepted, 400 a bad body, 401 a bad token, 403 no permission, 404 no such cluster, 409 the wrong phase or
        operation, 413 too large, 503 try again.
      content:
        application/json:
          schema:
            type: object
            properties:
              code: {type: string, example: OK}
              message: {type: string, example: success}
  schemas:
    Nodes:
      type: array
      items:
        type: object
        required: [ip]
        properties:
          ip: {type: string}
          role: {type: string, enum: ["", control-plane, secondary-control-plane, worker]}
    Spec:
      type: object
      properties:
        name: {type: string, description: "If given, it must equal the name in the path."}
        namespace: {type: string}
        timeoutMins: {type: string}
        clusterType: {type: string, enum: ["", kubernetes, k3s, kubeedge, kind]}
        podCIDR: {type: string}
        serviceCIDR: {type: string}
        externalLoadBalancer: {type: string}
        kubeVersion: {type: string}
        imagesRegistry: {type: string}
        masterList: {$ref: "#/components/schemas/Nodes"}
        nodeList: {$ref: "#/components/schemas/Nodes"}
        etcdList: {$ref: "#/components/schemas/Nodes"}
    Cluster:
      allOf:
        - $ref: "#/components/schemas/Spec"
        - type: object
          properties:
            region: {type: string}
            phase: {type: string, enum: ["", Prechecking, Creating, Running, Scaling, Upgrading, Renewing, Terminating, Failed]}
            operation: {type: string}
            reason: {type: string}
            jobName: {type: string}
            lastTransitionTime: {type: string}
            version: {type: string, description: The version that the cluster's API server last reported.}
            nodes: {type: integer, description: It is missing while the cluster does not answer.}
            readyNodes: {type: integer, description: It is missing while the cluster does not answer.}
            certificatesExpireAt: {type: string, format: date-time}
    Callback:
      type: object
      description: A callback has either success or knownHosts.
      properties:
        knownHosts: {type: string, description: The host keys to give the Jobs that follow.}
        success: {type: boolean}
        message: {type: string, description: The cause of a failure.}
        kubeconfig: {type: string, description: Plain text. A successful create or renewal must send a kubeconfig.}
        name: {type: string}
        namespace: {type: string}
