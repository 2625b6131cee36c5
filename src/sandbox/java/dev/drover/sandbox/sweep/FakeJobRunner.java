package dev.drover.sandbox.sweep;

import dev.drover.component.kube.cache.FullyCachedObjects;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.ResourceApi;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.engine.run.ReconcileTrigger;
import dev.drover.sandbox.Await;
import dev.drover.sandbox.FakeProvisioner;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;

/**
 * Completes the Pod of each Job in a cluster that has no node. Before it marks a Pod as finished, it does what the Job
 * would have done: it sends the callback with which a cluster's provisioner reports its result to Drover, or writes the
 * Helm release.
 */
public final class FakeJobRunner implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofMinutes(10);
    private static final Duration RETRY = Duration.ofMillis(300);

    private final KubeCluster cluster;
    private final String kubeconfig;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Set<String> failingNamespaces = ConcurrentHashMap.newKeySet();
    private final Set<String> handledPods = ConcurrentHashMap.newKeySet();

    private volatile BiConsumer<KubeObject, FakeProvisioner> podListener = (pod, job) -> {};

    /**
     * Creates the runner.
     *
     * @param kubeconfig the kubeconfig that provisioner Jobs report for every cluster
     */
    public FakeJobRunner(KubeCluster cluster, String kubeconfig) {
        this.cluster = cluster;
        this.kubeconfig = kubeconfig;
    }

    public void start() {
        FullyCachedObjects pods = cluster.fullCache(cluster.type("pods"));
        pods.onChange((ref, author) -> threads.execute(() -> pods.get(ref, ReconcileTrigger.NOBODY)
                .filter(pod -> !pod.label("job-name").isEmpty() && handledPods.add(pod.uid()))
                .ifPresent(pod -> runPod(pods, pod))));
    }

    /** Sets a listener that is called with each Pod before the Pod is completed. */
    void onPod(BiConsumer<KubeObject, FakeProvisioner> listener) {
        podListener = listener;
    }

    void setFailing(String namespace, boolean fail) {
        failingNamespaces.remove(namespace);
        if (fail) {
            failingNamespaces.add(namespace);
        }
    }

    private void runPod(FullyCachedObjects pods, KubeObject pod) {
        boolean success = !failingNamespaces.contains(pod.namespace());
        // FakeProvisioner reads a Job's Pod template, so the Pod is wrapped as one.
        FakeProvisioner job = FakeProvisioner.of(
                KubeObject.of(Map.of("spec", Map.of("template", pod))),
                name -> awaitSecret(ResourceType.SECRETS.ref(pod.namespace(), name)));
        podListener.accept(pod, job);
        if (job.environment().containsKey("CALLBACK_URL")) {
            Await.until("a callback to be accepted", TIMEOUT, RETRY, () -> trySendCallback(job, success));
        }
        if (job.environment().containsKey("RELEASE")) {
            FakeJobRelease.writeRevisions(cluster, job.environment(), success);
        }
        Map<String, Object> container = Map.of(
                "name",
                        KubeObject.of(Json.object(
                                        Json.array(pod.at("spec", "containers")).get(0)))
                                .text("name"),
                "state",
                        Map.of(
                                "terminated",
                                Map.of("exitCode", success ? 0 : 1, "reason", success ? "Completed" : "Error")));
        Map<String, Object> status =
                Map.of("phase", success ? "Succeeded" : "Failed", "containerStatuses", List.of(container));
        pods.modify(
                pods.type().ref(pod),
                ReconcileTrigger.NOBODY,
                /* statusSubresource= */ true,
                current -> current.map(now -> now.patched(Map.of("status", status))));
    }

    /** Waits until a Secret exists, as a kubelet does before it starts a Pod that uses the Secret. */
    KubeObject awaitSecret(ObjectRef ref) {
        ResourceApi secrets = cluster.api(ResourceType.SECRETS);
        Await.until(ref.toString(), TIMEOUT, RETRY, () -> secrets.get(ref).isPresent());
        return secrets.get(ref).orElseThrow();
    }

    private boolean trySendCallback(FakeProvisioner job, boolean success) {
        try {
            int status = (success
                            ? job.succeed(kubeconfig)
                            : job.send("{\"success\": false, \"message\": \"the scenario injects this failure\"}"))
                    .statusCode();
            return status < 500 && status != 429;
        } catch (DroverException down) {
            return false;
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
