package service

// builtinDataSet is a data set that is bundled with Data Block. Its name, unit and source are the catalog's dataset.ID entries, and a
// row's label is dataset_label.LABELKIND.ROWID.
type builtinDataSet struct {
	id, labelKind string
	rows          []builtinRow
}

type builtinRow struct {
	id    string
	value float64
}

// builtinDataSets starts with the default.
var builtinDataSets = []builtinDataSet{
	{"diameters", "planet", []builtinRow{
		{"mercury", 4879}, {"venus", 12_104}, {"earth", 12_756}, {"moon", 3475}, {"mars", 6792},
		{"jupiter", 142_984}, {"saturn", 120_536}, {"uranus", 51_118}, {"neptune", 49_528}, {"pluto", 2376},
	}},
	{"summits", "mountain", []builtinRow{
		{"everest", 8849}, {"k2", 8611}, {"annapurna", 8091}, {"aconcagua", 6962}, {"denali", 6190}, {"kilimanjaro", 5895},
		{"elbrus", 5642}, {"mount_kenya", 5199}, {"vinson", 4892}, {"puncak_jaya", 4884}, {"dufourspitze", 4634},
		{"toubkal", 4165}, {"fuji", 3776}, {"aoraki", 3724}, {"zugspitze", 2963}, {"kosciuszko", 2228},
	}},
	{"melting", "element", []builtinRow{
		{"platinum", 1768}, {"iron", 1538}, {"silicon", 1414}, {"copper", 1085}, {"gold", 1064}, {"silver", 962},
		{"aluminium", 660}, {"zinc", 420}, {"lead", 327}, {"tin", 232}, {"sulfur", 115}, {"sodium", 98}, {"gallium", 30},
		{"bromine", -7}, {"mercury", -39}, {"argon", -189}, {"nitrogen", -210}, {"oxygen", -219}, {"hydrogen", -259},
	}},
	{"states", "state", []builtinRow{
		{"california", 39_538_223}, {"texas", 29_145_505}, {"florida", 21_538_187}, {"new_york", 20_201_249},
		{"pennsylvania", 13_002_700}, {"illinois", 12_812_508}, {"ohio", 11_799_448}, {"georgia", 10_711_908},
		{"north_carolina", 10_439_388}, {"michigan", 10_077_331}, {"new_jersey", 9_288_994}, {"virginia", 8_631_393},
		{"washington", 7_705_281}, {"arizona", 7_151_502}, {"massachusetts", 7_029_917}, {"tennessee", 6_910_840},
		{"indiana", 6_785_528}, {"maryland", 6_177_224}, {"missouri", 6_154_913}, {"wisconsin", 5_893_718},
		{"colorado", 5_773_714}, {"minnesota", 5_706_494}, {"south_carolina", 5_118_425}, {"alabama", 5_024_279},
		{"louisiana", 4_657_757}, {"kentucky", 4_505_836}, {"oregon", 4_237_256}, {"oklahoma", 3_959_353},
		{"connecticut", 3_605_944}, {"utah", 3_271_616}, {"iowa", 3_190_369}, {"nevada", 3_104_614},
		{"arkansas", 3_011_524}, {"mississippi", 2_961_279}, {"kansas", 2_937_880}, {"new_mexico", 2_117_522},
		{"nebraska", 1_961_504}, {"idaho", 1_839_106}, {"west_virginia", 1_793_716}, {"hawaii", 1_455_271},
		{"new_hampshire", 1_377_529}, {"maine", 1_362_359}, {"rhode_island", 1_097_379}, {"montana", 1_084_225},
		{"delaware", 989_948}, {"south_dakota", 886_667}, {"north_dakota", 779_094}, {"alaska", 733_391},
		{"vermont", 643_077}, {"wyoming", 576_851},
	}},
	{"particles", "particle", []builtinRow{
		{"photon", 0}, {"electron", 0.511}, {"muon", 106}, {"pion", 140}, {"kaon", 494}, {"proton", 938},
		{"neutron", 940}, {"tau", 1780}, {"j_psi", 3100}, {"w_boson", 80_400}, {"z_boson", 91_200},
		{"higgs_boson", 125_000}, {"top_quark", 173_000},
	}},
	{"temperatures", "planet", []builtinRow{
		{"mercury", 167}, {"venus", 464}, {"earth", 15}, {"mars", -65},
		{"jupiter", -110}, {"saturn", -140}, {"uranus", -195}, {"neptune", -200},
	}},
	{"champions", "player", []builtinRow{
		{"hendry", 7}, {"osullivan", 7}, {"reardon", 6}, {"s_davis", 6}, {"j_higgins", 4}, {"selby", 4}, {"spencer", 3},
		{"williams", 3}, {"a_higgins", 2}, {"griffiths", 1}, {"thorburn", 1}, {"taylor", 1}, {"johnson", 1}, {"parrott", 1},
		{"doherty", 1}, {"ebdon", 1}, {"murphy", 1}, {"dott", 1}, {"robertson", 1}, {"bingham", 1}, {"trump", 1},
		{"brecel", 1},
	}},
}
