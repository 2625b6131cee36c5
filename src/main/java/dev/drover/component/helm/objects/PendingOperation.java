package dev.drover.component.helm.objects;

import static java.util.stream.Collectors.joining;

import dev.drover.component.helm.model.ChartHook;
import dev.drover.component.helm.model.OperationProgress;
import dev.drover.component.helm.model.ReleaseSecret;
import dev.drover.component.helm.model.Revision;
import dev.drover.component.job.model.JobStatus;
import dev.drover.component.kube.client.KubeApiException;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.dependency.Readiness;
import dev.drover.component.model.object.KubeObject;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds out what a running install or upgrade is waiting for, which Helm itself says only when it gives up. */
public final class PendingOperation {
    private static final List<String> WORKLOADS =
            List.of("Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "Job", "Pod");
    private static final int MAX_OBJECTS_NAMED = 3;
    private static final int MAX_CAUSE_LENGTH = 200;

    private PendingOperation() {}

    /** Looks at the revision in a Secret, and at its objects. */
    public static OperationProgress progressOf(ReleaseObjects objects, KubeObject secret) {
        Revision revision = ReleaseSecret.revision(secret).orElse(null);
        if (revision == null || revision.status() != Revision.Status.PENDING) {
            return OperationProgress.UNKNOWN;
        }
        Optional<String> hook = revision.hooks().stream()
                .filter(candidate -> candidate.phase().equals("Running"))
                .flatMap(running -> unfinishedHook(objects, running).stream())
                .findFirst();
        if (hook.isPresent()) {
            return new OperationProgress(hook.get(), /* interruptible= */ false);
        }
        List<String> unready = ReleaseObjects.manifestIn(secret).stream()
                .filter(object -> isWaitedFor(object.header()))
                .flatMap(object -> objects.place(object).stream())
                .flatMap(placed -> objects.server().api(placed.type()).get(placed.ref()).stream())
                .filter(PendingOperation::isUnready)
                .limit(MAX_OBJECTS_NAMED)
                .map(live -> live + causeOf(objects, live))
                .toList();
        return new OperationProgress(String.join(", ", unready), !unready.isEmpty());
    }

    /** Helm waits only for hooks that are Jobs or Pods. */
    private static Optional<String> unfinishedHook(ReleaseObjects objects, ChartHook hook) {
        return Stream.of(ResourceType.JOBS, ResourceType.PODS)
                .filter(type -> type.kind().equals(hook.kind()) && !hook.name().isEmpty())
                .flatMap(type ->
                        objects
                                .server()
                                .api(type)
                                .get(type.ref(objects.release().namespace(), hook.name()))
                                .stream())
                .filter(live -> live.at("status", "completionTime") == null
                        && !live.text("status", "phase").equals("Succeeded"))
                .map(live -> "the hook " + live + causeOf(objects, live))
                .findFirst();
    }

    /** Kinds without a status, such as ConfigMaps and roles, are not read. A dot in the group marks most custom kinds. */
    private static boolean isWaitedFor(KubeObject header) {
        return WORKLOADS.contains(header.kind())
                || List.of("PersistentVolumeClaim", "Service").contains(header.kind())
                || (header.group().contains(".") && !header.group().endsWith(".k8s.io"));
    }

    private static boolean isUnready(KubeObject live) {
        if (live.kind().equals("PersistentVolumeClaim")) {
            return !live.text("status", "phase").equals("Bound");
        }
        // Unlike Drover's own dependencies, Helm takes a custom resource that has no Ready condition for ready.
        return live.group().contains(".")
                ? live.condition("Ready").text("status").equals("False")
                : !Readiness.isReady(live);
    }

    /** Returns what keeps a workload's Pods from running, in brackets, or "" if that is not known. */
    private static String causeOf(ReleaseObjects objects, KubeObject workload) {
        String selector = workload.object("spec", "selector", "matchLabels").entrySet().stream()
                .map(label -> label.getKey() + "=" + label.getValue())
                .collect(joining(","));
        try {
            List<KubeObject> pods = workload.kind().equals("Pod") || selector.isEmpty()
                    ? List.of(workload)
                    : objects.server().api(ResourceType.PODS).list(workload.namespace(), selector);
            return pods.stream()
                    .map(JobStatus.Pod::of)
                    .filter(pod -> !pod.obstacle().isEmpty())
                    .map(pod -> " (%s: %s)"
                            .formatted(
                                    pod.obstacle(),
                                    DroverException.shorten(DroverException.oneLine(pod.detail()), MAX_CAUSE_LENGTH)))
                    .findFirst()
                    .orElse("");
        } catch (KubeApiException mayNotListPods) {
            return "";
        }
    }
}
