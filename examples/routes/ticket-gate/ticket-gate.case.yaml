name: the stage prod waits for its ticket
settings: {tickets.url: "http://tickets/changes"}
resource:
  apiVersion: cma.sds.samsung.com/v1alpha1
  kind: SDSAppBundle
  metadata: {name: web, namespace: shop}
  spec: {packagemanager: {name: pm, namespace: web}, rollout: {stages: [name: prod]}}
observed:
  objects:
    - apiVersion: cma.sds.samsung.com/v1alpha1
      kind: SDSCluster
      metadata: {name: north, namespace: shop}
      status: {conditions: [{type: Ready, status: "True"}]}
steps:
  - replies: [{to: http, body: '{"state": "open"}'}]
    expect:
      effects: [{method: PUT, body: {title: Roll out web, clusters: [north]}}]
      reason: AwaitingTicket
      message: the ticket shop.web.v1-
  - replies: [{to: http, body: '{"state": "rejected"}'}]
    expect: {effects: [{method: PUT}], reason: TicketRejected}
  - replies: [{to: http, body: '{"state": "approved"}'}]
    expect: {effects: [{method: PUT}, kube:apply SDSPackageManager shop/pm-north]}
  # A stage passes its gate once.
  - expect: {effects: []}
