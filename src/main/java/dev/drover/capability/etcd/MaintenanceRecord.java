package dev.drover.capability.etcd;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * This record is the part of a cluster's stored state that concerns rolls, volumes and the database. An absent text is
 * stored as "".
 *
 * @param inherited what the spec said when Drover first saw a cluster whose Pods have no record of their settings
 * @param restarting the member whose Pod a roll replaces, until that member is healthy again
 * @param recovery the progress of the recovery from the alarm NOSPACE, or null before its compaction
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
record MaintenanceRecord(
        @Nullable InheritedSpec inherited,
        String restarting,
        @Nullable SpaceRecovery recovery) {
    static final MaintenanceRecord EMPTY = new MaintenanceRecord(null, "", null);

    /**
     * This record holds the settings that an inherited cluster's Pods and volumes are assumed to have. Only an edit
     * after that point changes them, so an upgrade of Drover does not.
     */
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    record InheritedSpec(String podSettings, long volumeBytes) {}

    /**
     * This record says how far a recovery has come. etcd updates its count of free pages only with further writes,
     * which the alarm prevents. So each member is defragmented once after the compaction, whatever it reports.
     *
     * @param revision the revision up to which the history was compacted
     * @param defragmented the members that have been defragmented since
     * @param at the time of the last step
     */
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    record SpaceRecovery(long revision, List<String> defragmented, Instant at) {
        SpaceRecovery withDefragmented(String member, Instant now) {
            return new SpaceRecovery(
                    revision,
                    Stream.concat(defragmented.stream(), Stream.of(member))
                            .distinct()
                            .toList(),
                    now);
        }
    }

    MaintenanceRecord withInherited(InheritedSpec spec) {
        return new MaintenanceRecord(spec, restarting, recovery);
    }

    MaintenanceRecord withRestarting(String member) {
        return new MaintenanceRecord(inherited, member, recovery);
    }

    MaintenanceRecord withRecovery(@Nullable SpaceRecovery progress) {
        return new MaintenanceRecord(inherited, restarting, progress);
    }
}
