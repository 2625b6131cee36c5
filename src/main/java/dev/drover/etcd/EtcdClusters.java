package dev.drover.etcd;

import dev.drover.component.etcd.model.Probe;
import dev.drover.component.model.Found;
import dev.drover.component.model.Intent;
import dev.drover.component.model.Json;
import dev.drover.component.model.KubeObject;
import dev.drover.component.model.ObjectRef;
import dev.drover.component.model.ObjectTemplate;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The bean {@code etcdClusters}: the pure functions that a run of an EtcdCluster calls. */
public final class EtcdClusters {
    private final EtcdPolicy policy;
    private final Function<EtcdTemplate, ObjectTemplate> templates;

    /** @param templates those in force, which change only between runs */
    public EtcdClusters(EtcdPolicy policy, Function<EtcdTemplate, ObjectTemplate> templates) {
        this.policy = policy;
        this.templates = templates;
    }

    public List<ObjectRef> references(KubeObject cluster) {
        return Stream.concat(
                        NamedSecret.refs(new EtcdSpec(cluster).secrets()).stream(),
                        Stream.of(Holdings.restoreOf(cluster)))
                .toList();
    }

    /** The Pods and the volumes are those of all clusters in the namespace. */
    public Holdings holdings(
            KubeObject cluster, Intent intent, List<KubeObject> pods, List<KubeObject> volumes, Found found) {
        return new Holdings(cluster, intent, pods, volumes, found);
    }

    public Survey survey(Holdings held, List<Probe> probes, Instant now) {
        Roll roll = new Census(held, probes, policy.patience(), now).take();
        Manifests manifests = new Manifests(held.spec, policy, templates);
        Membership membership = new Membership(held, roll, now.minus(policy.patience()));
        Observer observer = new Observer(held, roll, manifests, membership);
        Optional<Step> standstill = observer.standstill();
        Step step = standstill.or(observer::upkeep).orElseGet(membership::next);
        return new Survey(
                step,
                EtcdStatus.of(held.spec, roll, step, observer.open(), now),
                standstill.isPresent()
                        ? null
                        : new Survey.Fixtures(
                                manifests.peerService(),
                                manifests.clientService(observer.open()),
                                manifests.budget(roll.quorum())),
                Memory.of(held.resource).isEmpty() && held.spec.claim().isEmpty());
    }

    /** The memory with a first member planned, which starts empty or else from the snapshot of the EtcdRestore. */
    public Map<String, Object> sown(Holdings held, Survey survey, Instant now) {
        String restore = survey.step().state() == EtcdState.RestoreDue
                ? held.restore().flatMap(RestoreRequest::approved).orElseThrow()
                : "";
        return Json.tree(Json.convert(survey.status().memory(), Memory.class).sown(held.spec, restore, now));
    }
}
