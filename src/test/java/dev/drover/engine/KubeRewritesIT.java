package dev.drover.engine;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.AuditLog;
import dev.drover.sandbox.ControlPlane;
import dev.drover.testing.Fixtures;
import dev.drover.testing.TestCluster;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Tests {@code kube:apply} with objects that a real API server stores in another form than they were sent. */
class KubeRewritesIT extends EngineTestBase {
    private static final String APPLY_EACH = """
            - split:
                simple: ${variable.objects}
                stopOnException: true
                steps:
                  - to: kube:apply?object=${body}
            """;

    @Test
    void anUnchangedObjectIsNotAppliedAgain() throws Exception {
        apply("""
                {apiVersion: apps/v1, kind: Deployment, metadata: {name: child}, spec: {
                  replicas: 0, paused: false, minReadySeconds: 0, selector: {matchLabels: {app: web}},
                  template: {metadata: {labels: {app: web}}, spec: {
                    hostIPC: false, hostNetwork: false, hostPID: false, priorityClassName: "", serviceAccountName: "",
                    tolerations: [{operator: Exists, key: "", value: "", effect: ""}],
                    volumes: [{name: scratch, emptyDir: {medium: "", sizeLimit: 2048Mi}}],
                    containers: [{
                      name: web, image: web, stdin: false, stdinOnce: false, tty: false,
                      env: [{name: PREFIX, value: ""}], ports: [{containerPort: 80, hostPort: 0}],
                      resources: {limits: {cpu: 0.5, memory: 1024Mi}},
                      readinessProbe: {tcpSocket: {port: 80}, initialDelaySeconds: 0},
                      volumeMounts: [{name: scratch, mountPath: /scratch, readOnly: false, subPath: ""}]}]}}}}
                """, """
                {apiVersion: v1, kind: Service, metadata: {name: child},
                 spec: {ports: [{port: 80}], publishNotReadyAddresses: false}}
                """, """
                {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: child}, spec: {rules: [{host: "", http: {
                  paths: [{path: /, pathType: Prefix, backend: {service: {name: child, port: {number: 80}}}}]}}]}}
                """, """
                {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: child},
                 roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: reader},
                 subjects: [{apiGroup: "", kind: ServiceAccount, name: web}]}
                """, """
                {apiVersion: v1, kind: Secret, metadata: {name: child}, stringData: {user: me, password: null}}
                """);
        AuditLog audit = TestCluster.PLANE.audit();
        start("concurrency=1", APPLY_EACH);
        create("a", 1);
        awaitReady("a");

        patch("a", "spec: {size: 2}");
        awaitReady("a");

        eventually(() -> assertThat(audit.requestsBy(ControlPlane.ADMIN))
                .filteredOn(request -> request.isWrite() && request.uri().contains("/child?") && request.code() < 300)
                .extracting(request -> request.uri().replaceFirst(".*/(\\w+)/child.*", "$1"))
                .containsExactly("deployments", "services", "ingresses", "rolebindings", "secrets"));
    }

    @Test
    void aKeyThatIsDroppedFromStringDataLeavesTheSecret() throws Exception {
        String secret = "{apiVersion: v1, kind: Secret, metadata: {name: child}, stringData: %s}";
        apply(secret.formatted("{user: me, password: old}"));
        start("concurrency=1", APPLY_EACH);
        create("a", 1);
        awaitReady("a");

        apply(secret.formatted("{user: you}"));
        patch("a", "spec: {size: 2}");
        awaitReady("a");

        KubeObject stored = TestCluster.get("secrets", namespace, "child").orElseThrow();
        assertThat(stored.object("data")).containsOnlyKeys("user");
        assertThat(stored.secretText("user")).isEqualTo("you");
    }

    /** Sets the objects that each later reconcile applies. */
    private void apply(String... manifests) {
        List<KubeObject> objects = Stream.of(manifests).map(Fixtures::object).toList();
        behaviour = exchange -> exchange.setVariable("objects", objects);
    }
}
