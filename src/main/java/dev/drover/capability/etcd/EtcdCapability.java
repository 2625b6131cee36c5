package dev.drover.capability.etcd;

import static java.util.Objects.requireNonNull;

import dev.drover.capability.Capability;
import dev.drover.capability.ResourceGauge;
import dev.drover.capability.TemplateFiles;
import dev.drover.component.egress.EgressPolicy;
import dev.drover.component.etcd.EtcdClientFactory;
import dev.drover.component.etcd.EtcdComponent;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.model.object.ObjectTemplate;
import dev.drover.component.snapshot.SnapshotClient;
import dev.drover.component.snapshot.SnapshotComponent;
import dev.drover.engine.run.OperationGuard;
import dev.drover.routing.ActiveTemplates;
import dev.drover.routing.source.RouteSet;
import dev.drover.settings.Settings;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.Component;

/** Registers the beans, components and templates that the routes for EtcdCluster, EtcdBackup and EtcdRestore use. */
public record EtcdCapability(EtcdSettings settings, Settings shared) implements Capability {

    @Override
    public String apiGroup() {
        return "etcd.database.coreos.com";
    }

    @Override
    public Map<String, Object> beans(ActiveTemplates templates) {
        Map<EtcdTemplate, Supplier<ObjectTemplate>> files = new EnumMap<>(EtcdTemplate.class);
        for (EtcdTemplate template : EtcdTemplate.values()) {
            files.put(template, TemplateFiles.reloadingTemplate(templates, template.file(), template.placeholders()));
        }
        EtcdPolicy policy = new EtcdPolicy(settings.patience(), settings.fetchImage(), settings.volumeSize());
        return Map.of(
                "etcdClusters",
                        new EtcdClusterFunctions(
                                policy,
                                template -> requireNonNull(files.get(template)).get()),
                "etcdBackups", new EtcdBackupFunctions(),
                "etcdRestores", new EtcdRestoreFunctions());
    }

    @Override
    public Map<String, Component> components(KubeCluster cluster, ActiveTemplates templates, OperationGuard guard) {
        EgressPolicy egress = new EgressPolicy(shared.egress().allow());
        Function<String, EtcdClientFactory> clientFactories =
                namespace -> new EtcdClientFactory(cluster, egress, namespace, settings.backupHosts(namespace));
        return Map.of(
                "etcd",
                new EtcdComponent(clientFactories, guard),
                "snapshot",
                new SnapshotComponent(() -> new SnapshotClient(clientFactories, egress), guard));
    }

    @Override
    public Set<String> templateNames(RouteSet routes) {
        return Stream.of(EtcdTemplate.values()).map(EtcdTemplate::file).collect(Collectors.toSet());
    }

    @Override
    public List<ResourceGauge> gauges() {
        return List.of(ResourceGauge.ofCondition("EtcdBackup", "etcd.backups.overdue", "Overdue"));
    }
}
