package dev.drover.sandbox.sweep;

import static java.util.Objects.requireNonNull;

import dev.drover.component.kube.ObjectStore;
import dev.drover.component.model.KubeObject;
import dev.drover.component.model.ObjectRef;
import dev.drover.component.model.Problem;
import dev.drover.component.run.Waker;
import dev.drover.sandbox.Await;
import dev.drover.sandbox.Progress;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

/** One life, lived in a namespace of its own. */
final class Copy {
    private static final String GONE = "Gone";
    private static final Duration GLANCE = Duration.ofMillis(100);
    /** A clean run has nothing to compare with, so it waits longer for the last effects of a step. */
    private static final Duration SETTLED = Duration.ofSeconds(2);

    private static final Duration CALM = Duration.ofMillis(300);

    private final Bed bed;
    private final Life life;
    private final String namespace;
    private final Life.Script script;
    private final Fate fate;
    private final Map<String, KubeObject> objects = new LinkedHashMap<>();
    private final Duration patience;

    Copy(Bed bed, Life life, Fate fate, Duration patience) {
        this.bed = bed;
        this.life = life;
        this.fate = fate;
        this.patience = patience;
        this.namespace = bed.newNamespace();
        this.script = life.script(bed.values(namespace));
        script.objects().forEach((name, tree) -> {
            KubeObject object = KubeObject.of(tree);
            objects.put(
                    name,
                    bed.cluster().typeOf(object).namespaced()
                            ? object.patched(Map.of("metadata", Map.of("namespace", namespace)))
                            : object);
        });
    }

    Life life() {
        return life;
    }

    Fate fate() {
        return fate;
    }

    String namespace() {
        return namespace;
    }

    /** Whether a call, or the resource whose run makes it, is this copy's. */
    boolean concerns(String words) {
        return words.contains(namespace)
                || objects.values().stream()
                        .filter(object -> object.namespace().isEmpty())
                        .anyMatch(object -> words.startsWith(ref(object) + "\n"));
    }

    /** Lives it in peace, and returns the facts after each step. */
    List<Facts> record() {
        Witness witness = new Witness(bed, namespace, script);
        List<Facts> facts = new ArrayList<>();
        for (Life.Step step : script.steps()) {
            take(step, SETTLED, List::of);
            facts.add(witness.take(present(), fate.made()));
        }
        return facts;
    }

    /**
     * Lives it again.
     *
     * @param restAfter the steps, by their place, after which it waits for a restart
     * @throws Problem at the first step that does not end as it did in the clean run
     */
    void repeat(List<Facts> clean, Trial trial, IntPredicate restAfter, boolean last) {
        Witness witness = new Witness(bed, namespace, script);
        for (int i = 0; i < clean.size(); i++) {
            Facts expected = clean.get(i);
            Supplier<List<String>> differences =
                    () -> witness.take(present(), fate.made()).against(expected, trial);
            boolean end = i == clean.size() - 1;
            take(script.steps().get(i), !end ? CALM : last ? SETTLED : Duration.ZERO, differences);
            if (restAfter.test(i)) {
                await(script.steps().get(i), SETTLED, differences);
                fate.rest();
                await(script.steps().get(i), CALM, differences);
            }
        }
    }

    /** Takes away what a life that failed has left, so that it is in no later one's way. */
    void abandon() {
        Map<String, Object> letGo =
                Map.of("metadata", Map.of("annotations", Map.of("drover.dev/deletion-policy", "retain")));
        for (KubeObject object : present()) {
            store(object).modify(ref(object), Waker.NOBODY, false, current -> current.map(now -> now.patched(letGo)));
            delete(object);
        }
    }

    private void take(Life.Step step, Duration calm, Supplier<List<String>> differences) {
        fate.enter(step.name());
        bed.jobs().setFailing(namespace, step.failJobs());
        step.failStacks()
                .forEach((stack, fault) -> bed.aws().cloudFormation().failNext(stack, fault, "it was told to"));
        step.create().forEach(name -> edit(name, unused -> Optional.of(named(name))));
        step.patch().forEach((name, patch) -> edit(name, current -> current.map(now -> now.patched(patch))));
        step.delete().forEach(name -> delete(named(name)));
        for (String type : step.lose()) {
            bed.cluster().api(bed.cluster().type(type)).list(namespace, "").stream()
                    .max(Comparator.comparing((KubeObject object) -> object.text("metadata", "creationTimestamp"))
                            .thenComparing(KubeObject::name))
                    .ifPresent(this::delete);
        }
        await(step, calm, differences);
    }

    /** The time that it spends waiting for a restart does not count. */
    private void await(Life.Step step, Duration calm, Supplier<List<String>> differences) {
        Instant deadline = Instant.now().plus(patience);
        while (true) {
            Await.pause(GLANCE);
            if (fate.awaitsRestart() || bed.restarting()) {
                deadline = Instant.now().plus(patience);
                continue;
            }
            List<String> open = unmet(step);
            boolean late = Instant.now().isAfter(deadline);
            if (open.isEmpty() && (late || fate.calmFor(calm))) {
                open = differences.get();
                if (open.isEmpty() && fate.calmFor(calm)) {
                    return;
                }
            }
            if (late) {
                throw new Problem("after the step \"%s\":%n      %s"
                        .formatted(
                                step.name(),
                                open.isEmpty() ? "Drover never comes to rest" : String.join("\n      ", open)));
            }
        }
    }

    private List<String> unmet(Life.Step step) {
        List<String> open = new ArrayList<>();
        step.until().forEach((name, wanted) -> {
            Optional<Progress> now = find(named(name)).map(Progress::of);
            if (!now.map(progress -> wanted.equals("Ready")
                            ? progress.ready()
                            : progress.reason().equals(wanted))
                    .orElse(wanted.equals(GONE))) {
                open.add("%s is not %s, but %s"
                        .formatted(
                                name,
                                wanted,
                                now.map(progress -> progress.reason() + ": " + progress.message())
                                        .orElse(GONE)));
            }
        });
        return open;
    }

    private List<KubeObject> present() {
        return objects.values().stream()
                .flatMap(object -> find(object).stream())
                .toList();
    }

    private void edit(String name, ObjectStore.Edit edit) {
        store(named(name)).modify(ref(named(name)), Waker.NOBODY, false, edit);
    }

    private void delete(KubeObject object) {
        bed.cluster().api(store(object).type()).delete(ref(object), "");
        store(object).refresh(ref(object));
    }

    private Optional<KubeObject> find(KubeObject object) {
        return store(object).get(ref(object), Waker.NOBODY);
    }

    private KubeObject named(String name) {
        return requireNonNull(objects.get(name));
    }

    private ObjectRef ref(KubeObject object) {
        return store(object).type().ref(object);
    }

    private ObjectStore store(KubeObject object) {
        return bed.cluster().store(bed.cluster().typeOf(object));
    }
}
