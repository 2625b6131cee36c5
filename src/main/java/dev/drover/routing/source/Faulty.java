package dev.drover.routing.source;

import static java.util.stream.Collectors.joining;

import dev.drover.component.model.Problem;
import java.util.List;
import java.util.stream.Stream;

/** Thrown for files that cannot be used. */
public final class Faulty extends Problem {

    private final List<Fault> faults;

    public Faulty(List<Fault> faults) {
        super(faults.stream().map(Fault::toString).collect(joining("\n")));
        this.faults = List.copyOf(faults);
    }

    public Faulty(Fault fault) {
        this(List.of(fault));
    }

    public List<Fault> faults() {
        return faults;
    }

    /** Throws the faults, if there are any. */
    public static void raise(Stream<Fault> faults) {
        List<Fault> all = faults.toList();
        if (!all.isEmpty()) {
            throw new Faulty(all);
        }
    }

    /** Runs a step, and returns the faults that it throws. */
    public static List<Fault> of(Runnable step) {
        try {
            step.run();
            return List.of();
        } catch (Faulty faulty) {
            return faulty.faults;
        }
    }
}
