package dev.drover.component.reconcile;

import dev.drover.component.kube.Cluster;
import dev.drover.component.model.Dependencies;
import dev.drover.component.model.KubeObject;
import dev.drover.component.model.ObjectRef;
import dev.drover.component.model.Problem;
import dev.drover.component.run.Run;
import dev.drover.component.run.Waker;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The controllers of all routes, past and present, for the steps that reach across objects. */
final class Controllers {
    private final Cluster cluster;
    private final Map<Selection, Controller> controllers = new ConcurrentHashMap<>();

    Controllers(Cluster cluster) {
        this.cluster = cluster;
    }

    Controller of(Selection selection) {
        return controllers.computeIfAbsent(selection, unused -> {
            Controller created = new Controller(selection, cluster.store(cluster.type(selection.type())));
            cluster.alias(created.store().type());
            created.start();
            return created;
        });
    }

    void wake(KubeObject object) {
        wake(cluster.typeOf(object).ref(object));
    }

    void wake(ObjectRef object) {
        ofType(object)
                .forEach(controller -> controller.wake(
                        controller.store().type().ref(object.namespace(), object.name()), Waker.NOBODY));
    }

    void index(ObjectRef object, String key) {
        ofType(object)
                .forEach(controller ->
                        controller.selection().leaderOf(object).ifPresent(leader -> controller.index(leader, key)));
    }

    /** The objects of any kind that are filed under a key. */
    List<KubeObject> find(String key) {
        return controllers.values().stream()
                .flatMap(controller -> controller.find(key).stream())
                .toList();
    }

    Dependencies dependencies(Run run) {
        return new DependencyReader(
                        cluster,
                        controllers.values().stream()
                                .map(Controller::store)
                                .distinct()
                                .toList(),
                        run)
                .read();
    }

    private List<Controller> ofType(ObjectRef object) {
        List<Controller> ofType = controllers.values().stream()
                .filter(controller -> controller.selection().type().equals(object.type()))
                .toList();
        if (ofType.isEmpty()) {
            throw new Problem(
                    "No route starts from reconcile:%s, so %s cannot be woken.".formatted(object.type(), object.key()));
        }
        return ofType;
    }
}
