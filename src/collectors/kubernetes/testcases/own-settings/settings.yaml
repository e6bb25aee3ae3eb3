gpu: H200 SXM
gpus_per_replica: 8
replicas_wanted: 6
conditions:
  down_when_true: [example.com/Link*]
  down_when_false: [FabricReady]
  ignore: [NebiusGPUError]
