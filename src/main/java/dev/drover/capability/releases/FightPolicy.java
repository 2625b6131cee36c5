package dev.drover.capability.releases;

import dev.drover.component.helm.model.HelmText;
import java.time.Duration;

/**
 * This record holds the limits that the route {@code release-fight-policy} sets. An object that keeps drifting after
 * its corrections is being changed by another controller, and Drover stops correcting it.
 *
 * @param corrections how many corrections of one object Drover makes in a row
 * @param window the longest time between two corrections that still counts as in a row
 */
record FightPolicy(int corrections, Duration window) {

    /** Parses the route variables {@code fightCorrections} and {@code fightWindow}, or throws a {@link DroverException}. */
    static FightPolicy of(String corrections, String window) {
        return new FightPolicy(
                LoopPolicy.count("fightCorrections", corrections),
                HelmText.duration("The variable fightWindow", window));
    }
}
