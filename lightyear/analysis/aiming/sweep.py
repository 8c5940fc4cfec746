from lightyear.analysis.aiming.stratified_sample import StratifiedSample

Sweep = StratifiedSample
