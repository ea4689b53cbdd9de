published: {a.gw: {https: {port: 443, mTLS: true, policy: a/p1}}}
verdicts: {}
handOver: {}
