/** The decisions on EtcdClusters, EtcdBackups and EtcdRestores. */
@NullMarked
package dev.drover.etcd;

import org.jspecify.annotations.NullMarked;
