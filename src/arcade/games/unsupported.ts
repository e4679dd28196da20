/** What each set that cannot be played would need. Each reason completes "It needs ...". */
const NEEDS: Record<string, string> = {
  "another port map and its own two-player or four-player controls":
    "checkmat dplay einning gmissile invad2ct m4 maze tornbase",
  "another port map and its own controls": "astropal attackfcu cane steelwkr yosakdon yosakdona",
  "another port map, its own controls and a cloud generator": "phantom2",
  "another port map and rotary or many-position controls": "boothill dogpatch gunfight gunfighto seawolf seawolfo",
  "another port map, many-position controls and a trench generator": "spcenctr",
  "another port map and a paddle or a steering wheel":
    "280zzzap blueshrk blueshrkmr blueshrkmr2 clowns clowns1 lagunar spacwalk",
  "another port map and a trackball": "bowler shuffle",
  "another port map and a gun": "claybust desertgu gunchamp roadrunm",
  "its own colour RAM, ports and controls": "cosmo lupin3 lupin3a orbite",
  "its own ports, colour RAM and cloud generator": "polaris polarisa polarisb polarisbr polariso",
  "its own wiring of the controls and the sound": "crashrd indianbtbr schasercv",
  "a second CPU for its sound": "invrvnge invrvngea invrvngeb invrvngedu invrvngegw",
  "its ROM unscrambled, and another port map": "attackfc vortex",
  "banked, scrambled ROM and an EEPROM":
    "invmulti invmultim1a invmultim2a invmultim2c invmultim3a invmultip invmultis1a invmultis2a invmultis3a invmultit3d",
  "a 6800 CPU": "sflush",
  "another video circuit and clock": "shuttlei skylove spacecom",
  "a slower CPU clock": "escmars resclunar",
  "another memory map and other interrupts": "darthvdr",
  "chips that nobody has yet dumped well": "invasionrza sisv1",
};

export function needsOf(id: string): string | undefined {
  return Object.keys(NEEDS).find((reason) => NEEDS[reason]!.split(" ").includes(id));
}
