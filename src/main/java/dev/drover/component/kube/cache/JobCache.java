package dev.drover.component.kube.cache;

import dev.drover.component.job.model.JobStatus;
import dev.drover.component.kube.client.KubeApiException;
import dev.drover.component.kube.client.ResourceApi;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.kube.client.WatchOptions;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.component.model.ownership.ManagedObjectLabels;
import dev.drover.engine.run.ReconcileTrigger;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads Jobs together with their Pods. Only Pods with Drover's label are watched, and a change to such a Pod triggers
 * the resources that have read the Pod's Job. The {@link ReconcileTrigger} called {@code reader} identifies such a
 * resource.
 */
public final class JobCache {
    private static final String JOB_LABEL = "job-name";
    // A Pod's name is its Job's name and a dash, followed by five random characters. Kubernetes truncates the first
    // part so that the whole name fits in 63 characters.
    private static final int RANDOM_SUFFIX_LENGTH = 5;
    private static final int MAX_PREFIX_LENGTH = 63 - RANDOM_SUFFIX_LENGTH;

    /** This is the {@link ReadSubscriptions} topic for the Pods of one Job. */
    private record PodsTopic(String namespace, String namePrefix) {
        @Override
        public String toString() {
            return "pods " + ObjectRef.key(namespace, namePrefix) + "*";
        }
    }

    private final KubeCluster cluster;
    private @Nullable NamespaceWatches<JobStatus.Pod> pods;

    JobCache(KubeCluster cluster) {
        this.cluster = cluster;
    }

    /**
     * Starts the watches on Jobs and Pods before their first use. Call this only for a target cluster, which is one
     * that Drover reaches through a kubeconfig. There a label selector limits the watch to Drover's own Jobs, whereas
     * in the cluster that Drover runs against it would cover everyone's Jobs.
     */
    public void start() {
        cluster.fullCache(ResourceType.JOBS);
        pods();
    }

    /** Returns whether the watches that {@link #start} began are connected, and show no Job or Pod that has yet to end. */
    public boolean allEnded() {
        FullyCachedObjects jobs = cluster.fullCache(ResourceType.JOBS);
        return cluster.disconnectedWatches() == 0
                && jobs.refs().stream()
                        .flatMap(ref -> jobs.known(ref).stream())
                        .allMatch(job -> Stream.of("Complete", "Failed")
                                .anyMatch(type ->
                                        job.condition(type).text("status").equals("True")))
                && pods().all().stream()
                        .flatMap(watch -> watch.refs("", "").stream().flatMap(ref -> watch.known(ref).stream()))
                        .allMatch(JobStatus.Pod::ended);
    }

    /**
     * Returns the status of a Job and its Pods. An empty name means that there is no Job. The caches of Jobs and of
     * Pods may both lag. So the API server is asked before a Job is reported as absent, or as failed with no Pod that
     * shows the cause.
     */
    public JobStatus status(ObjectRef job, ReconcileTrigger reader) {
        if (job.name().isEmpty()) {
            return new JobStatus(
                    Optional.empty(),
                    List.of(),
                    /* refusal= */ "",
                    cluster.server().now(),
                    /* retryAt= */ null);
        }
        String stem = job.name() + "-";
        PodsTopic topic = new PodsTopic(job.namespace(), stem.substring(0, Math.min(stem.length(), MAX_PREFIX_LENGTH)));
        cluster.subscriptions().add(reader, topic);
        CachedObjects jobs = cluster.objects(ResourceType.JOBS);
        JobStatus cached = new JobStatus(
                jobs.get(job, reader).or(() -> jobs.refresh(job)),
                pods().in(job.namespace()).list(job.namespace(), topic.namePrefix()).stream()
                        .filter(pod -> pod.job().equals(job.name()))
                        .toList(),
                /* refusal= */ "",
                cluster.server().now(),
                /* retryAt= */ null);
        if (cached.mayBeRefused()) {
            return new JobStatus(
                    cached.job(),
                    cached.pods(),
                    refusalOf(cached.job().orElseThrow()),
                    cached.seenAt(),
                    /* retryAt= */ null);
        }
        return failedWithoutKnownCause(cached)
                ? new JobStatus(cached.job(), currentPods(job), /* refusal= */ "", cached.seenAt(), /* retryAt= */ null)
                : cached;
    }

    /** Reads why a Job's Pod was refused, as by Pod Security or a quota. Only the Job controller's Events say that. */
    private String refusalOf(KubeObject job) {
        try {
            return cluster
                    .api(ResourceType.EVENTS)
                    .listByFields(job.namespace(), Map.of("involvedObject.uid", job.uid(), "reason", "FailedCreate"))
                    .stream()
                    .max(Comparator.comparing(event -> event.text("lastTimestamp")))
                    // The Pod's name differs with each try, and would change the resource's message each time.
                    .map(event -> "its Pod is refused: "
                            + event.text("message")
                                    .replaceFirst("^.*?Error creating: (pods \"[^\"]*\" is forbidden: )?", ""))
                    .orElse("");
        } catch (KubeApiException e) {
            if (!e.forbidden()) {
                throw e;
            }
            return "it has no Pod, and Drover may not list the Events that say why";
        }
    }

    /**
     * Returns whether the Job has failed while its cached Pods do not show the cause, because they are missing or have
     * not all ended. The state DeadlineExceeded does not count, since that state already names the cause.
     */
    private static boolean failedWithoutKnownCause(JobStatus status) {
        return Set.of(JobStatus.State.Failed, JobStatus.State.Interrupted).contains(status.state())
                && (status.pods().isEmpty() || !status.pods().stream().allMatch(JobStatus.Pod::ended));
    }

    private List<JobStatus.Pod> currentPods(ObjectRef job) {
        return cluster
                .api(ResourceType.PODS)
                .list(job.namespace(), ManagedObjectLabels.MANAGED_SELECTOR + "," + JOB_LABEL + "=" + job.name())
                .stream()
                .map(JobStatus.Pod::of)
                .toList();
    }

    /** Returns the log of the Job's newest Pod that has started. No watch is used, so the Job need not be Drover's. */
    public Optional<String> log(ObjectRef job, int lines) {
        // The name goes into a label selector, where other characters could select other Pods. No Job has such a name.
        if (!job.name().matches("[-.a-z0-9]{1,63}")) {
            return Optional.empty();
        }
        ResourceApi api = cluster.api(ResourceType.PODS);
        return api.list(job.namespace(), JOB_LABEL + "=" + job.name()).stream()
                .filter(pod -> JobStatus.Pod.of(pod).started())
                .max(Comparator.comparing(pod -> pod.text("metadata", "creationTimestamp")))
                .map(pod -> api.log(ResourceType.PODS.ref(pod), lines));
    }

    private synchronized NamespaceWatches<JobStatus.Pod> pods() {
        if (pods == null) {
            pods = cluster.watch(
                    ResourceType.PODS,
                    new WatchOptions<>(
                            ManagedObjectLabels.MANAGED_SELECTOR, pod -> true, JobStatus.Pod::of, this::changed));
        }
        return pods;
    }

    private void changed(ObjectRef pod, ReconcileTrigger author) {
        String prefix = pod.name().substring(0, Math.max(pod.name().length() - RANDOM_SUFFIX_LENGTH, 0));
        cluster.subscriptions().changed(new PodsTopic(pod.namespace(), prefix), author);
    }
}
