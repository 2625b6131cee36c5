package dev.drover.capability;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.engine.run.OperationGuard;
import dev.drover.routing.ActiveTemplates;
import dev.drover.routing.source.RouteFolder;
import dev.drover.routing.source.RouteSet;
import dev.drover.settings.Settings;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.camel.CamelContext;
import org.apache.camel.Component;
import org.yaml.snakeyaml.Yaml;

/**
 * Represents a family of kinds that Drover can manage, such as the etcd kinds.
 *
 * <p>A capability needs no registration, because it is found by its name and package: it is a record whose name ends in
 * {@code Capability}, in the package {@code dev.drover.capability.NAME}. The record's constructor takes two arguments:
 * the capability's own settings, which are bound from {@code drover.NAME.*}, and the shared {@link Settings}. The
 * capability's routes are in {@code routes/NAME/}, and its CRDs are in {@code deploy/crds/NAME/}.
 */
public interface Capability {

    Record settings();

    /**
     * Returns the API group. The replica that is elected leader for this capability reconciles every kind of the group,
     * including custom kinds.
     */
    String apiGroup();

    /** Returns the capability's kinds that are in the API group of another capability, each as PLURAL.GROUP. */
    default Set<String> typesInOtherGroups() {
        return Set.of();
    }

    /** Returns the beans that the capability's routes call, by name. Creating them must make no connection. */
    Map<String, Object> beans(ActiveTemplates templates);

    /**
     * Returns the Camel components that exist only while the capability is enabled, by scheme. Creating them must make
     * no connection.
     */
    default Map<String, Component> components(KubeCluster cluster, ActiveTemplates templates, OperationGuard guard) {
        return Map.of();
    }

    /** Returns the names of the {@code *.template.yaml} files that the capability reads. */
    default Set<String> templateNames(RouteSet routes) {
        return Set.of();
    }

    /** Returns the metrics that are particular to the capability's kinds. */
    default List<ResourceGauge> gauges() {
        return List.of();
    }

    /** Returns whether {@code drover.capabilities=auto} enables the capability. */
    default boolean onByDefault() {
        return true;
    }

    /**
     * Checks the settings whose defaults may be invalid, such as the AWS region, and throws a {@link DroverException}
     * for an invalid value. Only an enabled capability is checked, so that Drover can start without the settings of a
     * capability that it does not use.
     */
    default void requireConfigured() {}

    /**
     * Prepares the capability in the running operator, before the routes start. Throws a {@link DroverException} if
     * something that the capability needs is missing.
     */
    default void prepare(CamelContext camel) throws InterruptedException {}

    default String name() {
        return nameOf(getClass());
    }

    default List<KubeObject> crds() {
        return RouteFolder.inJar("deploy/crds/" + name()).stream()
                .map(file -> KubeObject.of(Json.object(new Yaml().load(file.text()))))
                .toList();
    }

    static String nameOf(Class<?> type) {
        return type.getPackageName().substring(Capability.class.getPackageName().length() + 1);
    }
}
