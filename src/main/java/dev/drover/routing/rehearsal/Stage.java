package dev.drover.routing.rehearsal;

import dev.drover.component.kube.Connections;
import dev.drover.component.kube.Scratch;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;

/**
 * Where and when a rehearsal takes place.
 *
 * @param clock gives the variable {@code now}
 */
public record Stage(Scratch scratch, Connections remotes, Script script, InstantSource clock) {

    /** One with no objects, for routes that are only to be built. */
    public static Stage empty(Kit kit) {
        Scratch scratch = Scratch.of(kit.crds(), Instant.now());
        return new Stage(scratch, scratch.toward(List.of()), Script.NONE, Clock.systemUTC());
    }
}
