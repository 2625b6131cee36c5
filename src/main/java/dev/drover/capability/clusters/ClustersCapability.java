package dev.drover.capability.clusters;

import static java.util.Objects.requireNonNull;

import dev.drover.capability.Capability;
import dev.drover.capability.ResourceGauge;
import dev.drover.capability.TemplateFiles;
import dev.drover.component.model.object.ObjectTemplate;
import dev.drover.routing.ActiveTemplates;
import dev.drover.routing.source.RouteSet;
import dev.drover.routing.source.SourceFile;
import dev.drover.settings.Settings;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Provides the beans of the capability {@code clusters}, whose Jobs build Kubernetes clusters on given hosts. */
public record ClustersCapability(ClusterSettings settings, Settings shared) implements Capability {

    private static final String KIND = "KubernetesCluster";

    @Override
    public String apiGroup() {
        return "ecs.yun.com";
    }

    @Override
    public Map<String, Object> beans(ActiveTemplates templates) {
        ClusterPolicy policy = new ClusterPolicy(
                settings.image(),
                settings.callbackUrl(),
                settings::readCallbackCa,
                settings.timeout(),
                shared.teardownPatience(),
                shared.namespaces());
        Supplier<ObjectTemplate> job = TemplateFiles.reloadingTemplate(
                templates, ClusterFunctions.JOB_TEMPLATE, ProvisionerJob.PLACEHOLDERS.keySet());
        SourceFile openApi = templates
                .registerParser(
                        routes -> requireNonNull(routes.base().nonRouteFiles().get("openapi.yaml")))
                .get();
        return Map.of(
                "clusters",
                new ClusterFunctions(policy, job),
                "clusterHealth",
                new ClusterHealthFunctions(),
                "clusterApi",
                new ClusterApiFunctions(policy, openApi.text()));
    }

    @Override
    public Set<String> templateNames(RouteSet routes) {
        return Set.of(ClusterFunctions.JOB_TEMPLATE);
    }

    @Override
    public List<ResourceGauge> gauges() {
        return List.of(
                ResourceGauge.ofCondition(KIND, "clusters.unreachable", "Unreachable"),
                new ResourceGauge(
                        KIND,
                        "clusters.certificates.expiry.seconds",
                        "When the first certificate of any KubernetesCluster expires, in seconds since 1970",
                        clusters -> clusters.stream()
                                .map(cluster -> cluster.text("status", "certificatesExpireAt"))
                                .filter(time -> !time.isEmpty())
                                .mapToDouble(
                                        time -> (double) Instant.parse(time).getEpochSecond())
                                .min()
                                .orElse(Double.NaN)));
    }
}
