package dev.drover.component.model.dependency;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.Digest;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.component.model.ownership.DeletionPolicy;
import dev.drover.component.model.ownership.ManagedObjectLabels;
import dev.drover.component.model.ownership.ResourceIdentity;
import dev.drover.component.model.ownership.UserIntent;
import dev.drover.testing.Fixtures;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests when a dependency or a child counts as Ready. Each workload table patches one workload that is Ready. */
class ReadinessTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {}                                                                                   | true
            metadata: {generation: 3}                                                            | false
            metadata: {deletionTimestamp: "2030-01-01T00:00:00Z"}                                | false
            status: {observedGeneration: null}                                                   | false
            status: {updatedReplicas: 1}                                                         | false
            status: {replicas: 3}                                                                | false
            status: {availableReplicas: 1}                                                       | false
            status: {conditions: [{type: Available, status: "True"}]}                            | false
            status: {conditions: [{type: Progressing, reason: NewReplicaSetAvailable}]}          | false
            {spec: {progressDeadlineSeconds: null}, status: {conditions: [{type: Available, status: "True"}]}} | true
            """)
    void aDeploymentIsReadyOnceItsRolloutIsComplete(String patch, boolean ready) {
        assertWorkload("Deployment", """
                spec: {replicas: 2, progressDeadlineSeconds: 600}
                status:
                  {observedGeneration: 2, replicas: 2, updatedReplicas: 2, readyReplicas: 2, availableReplicas: 2,
                   conditions: [{type: Available, status: "True"}, {type: Progressing, reason: NewReplicaSetAvailable}]}
                """, patch, ready);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                                                                                       | true
            metadata: {generation: 3}                                                                | false
            status: {readyReplicas: 2}                                                               | false
            status: {updatedReplicas: 2}                                                             | false
            status: {replicas: 4}                                                                    | false
            {spec: {updateStrategy: {rollingUpdate: {partition: 1}}}, status: {updatedReplicas: 2}}  | true
            {spec: {updateStrategy: {rollingUpdate: {partition: 1}}}, status: {updatedReplicas: 1}}  | false
            {spec: {updateStrategy: {type: OnDelete}}, status: {updatedReplicas: null}}              | true
            {spec: {updateStrategy: {type: OnDelete}}, status: {readyReplicas: 2}}                   | false
            {spec: {replicas: 0}, status: null}                                                      | false
            {spec: {replicas: 0}, status: {replicas: 0, readyReplicas: null, updatedReplicas: null}} | true
            """)
    void aStatefulSetIsReadyByItsCounts(String patch, boolean ready) {
        assertWorkload("StatefulSet", """
                spec: {replicas: 3}
                status: {observedGeneration: 2, replicas: 3, updatedReplicas: 3, readyReplicas: 3}
                """, patch, ready);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                                                                                 | true
            status: {updatedNumberScheduled: 1}                                                | false
            status: {numberAvailable: 1}                                                       | false
            status: {desiredNumberScheduled: null}                                             | false
            status: {observedGeneration: null, desiredNumberScheduled: 0}                      | false
            {spec: {updateStrategy: {type: OnDelete}}, status: {updatedNumberScheduled: null}} | true
            {spec: {updateStrategy: {type: OnDelete}}, status: {numberReady: 1}}               | false
            """)
    void aDaemonSetIsReadyByItsCounts(String patch, boolean ready) {
        assertWorkload("DaemonSet", """
                status: {observedGeneration: 2, desiredNumberScheduled: 2, currentNumberScheduled: 2,
                         updatedNumberScheduled: 2, numberReady: 2, numberAvailable: 2}
                """, patch, ready);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                                                             | true
            spec: {replicas: 2}                                            | false
            status: {availableReplicas: null}                              | false
            status: {conditions: [{type: ReplicaFailure, status: "True"}]} | false
            """)
    void aReplicaSetIsReadyByItsCounts(String patch, boolean ready) {
        assertWorkload("ReplicaSet", """
                status: {observedGeneration: 2, replicas: 1, fullyLabeledReplicas: 1, readyReplicas: 1, availableReplicas: 1}
                """, patch, ready);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            spec: {type: ClusterIP}                                                             | true
            spec: {type: LoadBalancer, clusterIP: 10.96.0.7}                                    | false
            {spec: {type: LoadBalancer}, status: {loadBalancer: {ingress: []}}}                 | false
            {spec: {type: LoadBalancer}, status: {loadBalancer: {ingress: [ip: 192.0.2.1]}}}    | true
            {spec: {type: LoadBalancer}, status: {loadBalancer: {ingress: [hostname: a.test]}}} | true
            spec: {type: LoadBalancer, externalIPs: [192.0.2.1]}                                | true
            """)
    void aLoadBalancerIsReadyOnceItHasAnExternalAddress(String patch, boolean ready) {
        assertThat(Readiness.isReady(object("v1", "Service").patched(Fixtures.object(patch))))
                .isEqualTo(ready);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {spec: {volumeName: v}, status: {phase: Bound}}                                                    | true
            status: {phase: Lost}                                                                              | false
            status: {phase: Pending}                                                                           | true
            {spec: {volumeName: v}, status: {phase: Pending}}                                                  | false
            {metadata: {annotations: {volume.kubernetes.io/selected-node: a}}, status: {phase: Pending}}       | false
            {metadata: {annotations: {volume.kubernetes.io/storage-provisioner: a}}, status: {phase: Pending}} | false
            """)
    void anUnboundClaimIsReadyOnlyWhileItMayBeWaitingForItsFirstPod(String patch, boolean ready) {
        assertThat(Readiness.isReady(object("v1", "PersistentVolumeClaim").patched(Fixtures.object(patch))))
                .isEqualTo(ready);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            networking.k8s.io/v1         | NetworkPolicy            | Other       | true
            networking.k8s.io/v1         | Ingress                  | Other       | true
            batch/v1                     | CronJob                  | Other       | true
            policy/v1                    | PodDisruptionBudget      | Other       | true
            batch/v1                     | Job                      | Failed      | false
            batch/v1                     | Job                      | Complete    | true
            v1                           | Pod                      | Initialized | false
            v1                           | Pod                      | Ready       | true
            apiextensions.k8s.io/v1      | CustomResourceDefinition | Other       | false
            apiextensions.k8s.io/v1      | CustomResourceDefinition | Established | true
            gateway.networking.k8s.io/v1 | Gateway                  | Other       | false
            example.com/v1               | NetworkPolicy            | Other       | false
            example.com/v1               | Deployment               | Available   | true
            """)
    void onlyBuiltInKindsWithoutReadinessNeedNoCondition(
            String apiVersion, String kind, String trueCondition, boolean ready) {
        KubeObject object = object(apiVersion, kind)
                .patched(
                        Fixtures.object("status: {conditions: [{type: %s, status: 'True'}]}".formatted(trueCondition)));

        assertThat(Readiness.isReady(object)).isEqualTo(ready);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                                                     | Widget/a (which has no Ready condition)
            status: {conditions: [{type: Ready, status: "False"}]} | Widget/a
            status: {observedGeneration: -1}                       | Widget/a
            """)
    void theMessageSaysWhenADependencyHasNoReadyCondition(String patch, String detail) {
        ObjectRef ref = new ObjectRef("widgets.example.com", "shop", "a");
        KubeObject widget = object("example.com/v1", "Widget").patched(Fixtures.object(patch));

        Dependencies dependencies = Dependencies.of(
                new ObjectRef(ref.type(), "shop", "dependent"),
                List.of(ref),
                Map.of(ref, new Dependencies.Vertex(widget, List.of(), List.of())));

        assertThat(dependencies).isEqualTo(new Dependencies(Dependencies.State.Unready, detail));
    }

    @Test
    void theMessageSaysWhenAChildHasNoReadyCondition() {
        KubeObject parent = Fixtures.object("{kind: Parent, metadata: {name: p, namespace: shop, uid: u}}");
        DesiredChildren desired = new DesiredChildren(
                parent,
                UserIntent.of(List.of(parent), DeletionPolicy.DELETE, ResourceIdentity.of(parent)),
                List.of(object("example.com/v1", "Widget"), object("batch/v1", "CronJob")),
                child -> "",
                group -> true);
        List<KubeObject> applied = desired.toApply(List.of()).stream()
                .map(child -> child.patched(Map.of(
                        "metadata", Map.of("annotations", Map.of(ManagedObjectLabels.APPLIED, Digest.of(child))))))
                .toList();

        assertThat(desired.observe(applied).detail()).isEqualTo("Widget a (which has no Ready condition)");
    }

    private static void assertWorkload(String kind, String readyWorkload, String patch, boolean ready) {
        KubeObject workload =
                object("apps/v1", kind).patched(Fixtures.object(readyWorkload)).patched(Fixtures.object(patch));

        assertThat(Readiness.isReady(workload)).isEqualTo(ready);
    }

    private static KubeObject object(String apiVersion, String kind) {
        return Fixtures.object("{apiVersion: %s, kind: %s, metadata: {name: a, namespace: shop, generation: 2}}"
                .formatted(apiVersion, kind));
    }
}
