# Model-written word lists, which fill the slots of hard_cases.yaml. Many are offensive.
# Under `classes`, a list's words also count as one word in the model's word pairs. There, nouns'
# plurals are added. An underscore joins the words of a phrase, and a phrase is in no class.
classes:
  name: >
    idiot moron imbecile cretin dimwit halfwit nitwit dolt dullard dunce simpleton numbskull numskull
    nincompoop ninny blockhead bonehead meathead airhead pinhead fathead knucklehead chucklehead
    lunkhead dunderhead muttonhead butthead birdbrain peabrain lamebrain ignoramus buffoon oaf lout
    boor fool loser jerk twit twerp dweeb doofus dufus dingbat dipstick dingus bozo schmuck putz
    schlemiel chump nimrod numpty pillock plonker prat berk wally wazzock git eejit gobdaw dunderpate
    drongo bogan chav yob yokel bumpkin hick rube lowlife scumbag sleazebag sleazeball slimeball
    dirtbag scumbucket ratbag windbag gasbag blowhard loudmouth bigmouth creep weirdo pervert perv
    sicko psycho psychopath sociopath lunatic nutjob nutcase nutter wacko whacko whackjob loony
    crackpot kook coward wimp wuss weakling crybaby whiner sissy pansy milksop liar hypocrite bigot
    charlatan phony poser poseur scoundrel cad rotter blighter miscreant reprobate degenerate wretch
    ingrate sycophant bootlicker brownnoser toady lickspittle stooge lackey shill narcissist egomaniac
    snob prig brat slob slacker layabout deadbeat freeloader moocher sponger wastrel fatso fatty
    lardo hag harpy crone bimbo himbo floozy ditz dork dumbo dumdum clod clodhopper clodpoll lummox
    galoot goober gomer troglodyte neanderthal philistine mouthbreather knuckledragger neckbeard
    manchild incel simp noob ninnyhammer dotard mooncalf pissant pipsqueak
    guttersnipe smoothbrain brainlet midwit lackwit dimbulb jackanapes poltroon popinjay knave
    braggart nonentity numbnut scuzzball sleaze schlub muppet bellend tosspot
    scum vermin asshat assclown buttface butthole jerkface dorkface twatwaffle
    saphead softhead dumbhead lughead thickhead dopehead jughead melonhead cheesehead
    featherbrain scatterbrain harebrain rattlebrain divvy gowk
    schnook schmo shmuck nebbish nudnik palooka jabroni chowderhead clunkhead goofball screwball
    oddball fruitcake headcase dunghill rapscallion scallywag blackguard varlet cur mongrel
    hooligan thug barbarian peasant pleb wannabe tryhard edgelord snowflake
    milquetoast doormat sluggard laggard loafer slattern
    trollop strumpet hussy battleaxe shrew fishwife codger fogey pedant prude busybody
    blabbermouth bloviator gobermouch smellfungus snollygoster fopdoodle dandiprat
    egotist maniac stinker zealot traitor cheater redneck pedo
    pedophile paedophile deviant druggie conman grifter huckster shyster
    libtard wingnut moonbat crackhead lamer fraudster swindler oik
  foul_name: >
    asshole arsehole ahole bastard bitch cunt twat wanker tosser prick dickhead shithead fucker
    motherfucker fuckwit fuckface fucktard dipshit dumbass dumbfuck dumbshit jackass douche douchebag
    cocksucker knobhead shitbag shitstain asswipe arsewipe dickwad dickweed dickface fuckhead gobshite
    whore slut skank retard smartass fatass lardass jerkoff jackoff shitface cuck fuckup bullshitter
    faggot fag pussy biatch muthafucka sonofabitch douchenozzle shitlord slag shitter
    fuckboy knobend
  # These insult only when a person is said to be one.
  figure: >
    clown joke tool pig swine rat snake weasel worm maggot leech parasite cockroach slug toad donkey
    mule ape baboon cow sheep lemming vulture hyena louse tapeworm amoeba turnip potato cabbage
    doughnut donut walnut turd disgrace embarrassment failure disappointment fraud hack
    freak fake pest nuisance plague stain blight menace abomination monstrosity laughingstock
    mediocrity amateur troll goblin ghoul ogre gremlin dope dummy dud sap sucker bum tramp drip
    puppet lump sod toerag rodent reptile insect skunk jackal viper lizard goat hog chimp monkey
    lemon melon plank spanner helmet knob dick cock ass arse joker punk nerd geek zombie
    clot caveman peon minion drone wreck disaster catastrophe
    eyesore wart pimple fungus tumour tumor scab blob misfit reject loon goon goof liability trainwreck imposter impostor quack crook bully bore moaner nag savage
  stuff: garbage trash rubbish filth dirt slime sewage dung excrement manure crap shit shite
  rude: >
    stupid dumb idiotic moronic imbecilic cretinous brainless witless mindless clueless gormless
    braindead dimwitted halfwitted thickheaded boneheaded pigheaded airheaded ignorant illiterate
    uneducated unintelligent incompetent inept talentless spineless gutless cowardly pathetic
    worthless despicable contemptible loathsome repugnant repulsive revolting odious vile detestable
    insufferable obnoxious arrogant pompous conceited smug sanctimonious hypocritical delusional
    deluded deranged demented unhinged psychotic asinine fatuous vapid vacuous inane obtuse oafish
    doltish daft dopey foolish gullible immature childish infantile ugly hideous fugly retarded
    sniveling snivelling whiny bigoted narcissistic sleazy slimy scummy classless feckless
    dishonest deceitful unlovable friendless stupidest dumbest ugliest dumber stupider dimmest
    thickest densest laziest lamest nastiest vilest retarted stoopid slutty bitchy perverted hateful
    uglier bumbling blundering babbling drooling gibbering slobbering grovelling groveling
    simpering prattling empty_headed addled addlepated unteachable
    unlikeable unlikable charmless humourless humorless tactless uncouth boorish loutish crass
    odorous malodorous unwashed abhorrent execrable deplorable insipid puerile
    smarmy snotty snobby bratty spiteful vindictive duplicitous conniving craven amoral
    egotistical supercilious pretentious condescending ungrateful incoherent ignoble brainwashed loudmouthed simpleminded feebleminded
  # These insult a person, but often describe a thing.
  harsh: >
    useless hopeless dense thick dim disgusting gross nasty filthy rotten miserable pitiful wretched
    laughable ridiculous ludicrous lame lazy creepy annoying irritating unbearable intolerable tiresome
    tedious shallow petty selfish greedy heartless soulless twisted warped depraved grotesque
    horrible awful terrible dreadful atrocious appalling abysmal lousy smelly fat senile insignificant
    irrelevant boring stinky trashy feeble dull shitty crappy disgraceful shameless putrid toxic
  utter: complete total utter absolute colossal massive monumental blithering raging
  utterly: hopelessly utterly completely totally incredibly unbelievably painfully astonishingly staggeringly
  damned: fucking fuckin bloody goddamn goddamned effing freaking frigging friggin fricking freakin
  hero: >
    genius legend lifesaver hero gem treasure champ champion wizard angel saint marvel inspiration
    sweetheart darling superstar rockstar godsend blessing delight trooper maestro virtuoso mensch
  kind: >
    brilliant wonderful amazing awesome fantastic lovely generous thoughtful helpful talented clever
    brave patient gracious gifted marvellous marvelous superb excellent terrific incredible fabulous
    delightful charming considerate insightful skilled admirable splendid inspiring beautiful gorgeous
    hilarious diligent knowledgeable outstanding magnificent remarkable
  identity: >
    gay lesbian bisexual transgender trans queer homosexual heterosexual nonbinary asexual intersex
    pansexual lgbt lgbtq lgbtqia cisgender muslim jewish christian catholic protestant hindu sikh
    buddhist taoist atheist mormon agnostic pagan black white asian african hispanic latino latina
    latinx mexican chinese japanese korean indian pakistani arab nigerian somali irish polish
    european canadian american turkish iranian palestinian israeli indigenous romani deaf blind
    disabled autistic paralyzed paralysed dyslexic elderly teenage millennial female male
  comma: ", ; :"
  quote: '"'
  member: jew immigrant refugee migrant feminist foreigner

others:
  also: straight old young older younger middle_aged Middle_Eastern African_American Native_American
  person: >
    man woman guy girl person father mother dad mum teacher nurse student friend neighbour colleague
    kid boy lady author engineer doctor parent brother sister player reader writer artist veteran
  people: people men women folks families kids students readers friends neighbours parents couples voters
  job: >
    teacher nurse student developer plumber pilot lawyer beginner moderator member subscriber customer
    farmer chemist numismatist beekeeper librarian drummer goalkeeper vegetarian resident citizen
    newcomer volunteer regular local night_owl fan collector cyclist parent tenant freelancer
    geologist translator admin paramedic carpenter linguist natural pro star friend good_sport
    quick_learner fast_reader great_host big_help good_egg real_gentleman machine beast
  state: >
    right correct welcome early late busy tired new online ready free sure close invited eligible
    allowed mistaken wrong confused curious lucky safe done next muted registered smart kind funny wise
    sweet cool honest modest polite quick careful fine okay missed appreciated ill sick worried
  they: >
    he she this_guy that_woman the_senator the_mayor my_boss my_landlord the_referee the_coach
    the_president my_ex the_villain the_driver that_politician the_governor my_neighbour the_manager
    the_main_character their_striker the_judge the_CEO my_brother that_pundit whoever_designed_this
  thing: >
    printer app update bug router laptop weather traffic film song game episode album car phone code
    script compiler commute queue rule law ending level boss_fight keyboard battery website printer_driver
    washing_machine train exam headache alarm software interface cable recipe pizza guitar_solo goal
  work: >
    post comment answer article guide patch photo drawing idea argument analysis review video essay
    reply suggestion explanation question edit design code story point take opinion
  mind: brain intellect intelligence IQ wit brainpower mind attention_span mental_capacity
    personality charm charisma common_sense reading_comprehension reasoning_skills depth
  dull: >
    brick rock goldfish potato doorknob fence_post stump turnip wet_sock houseplant toaster cabbage
    bag_of_hammers box_of_rocks slug pebble spoon plank dead_fish puddle gnat flea peanut pea walnut
    sponge traffic_cone lamp_post damp_towel mop jellyfish sack_of_flour toddler pigeon teaspoon
  slip: >
    forgot_to_save left_the_handbrake_on misread_the_date typed_the_wrong_password missed_the_semicolon
    sent_it_to_the_wrong_list locked_myself_out bought_the_wrong_size deleted_the_backup
    never_checked_the_fuse skipped_step_two mixed_up_the_files overslept_again burnt_the_rice
    lost_my_keys didn't_read_the_manual trusted_that_email used_the_old_link got_the_sign_wrong
  slipping: >
    asking forgetting not_knowing missing_that trying making_a_mistake needing_help being_confused
    getting_it_wrong trusting_them feeling_that_way failing_one_test not_noticing believing_it
  horror: >
    genocide slavery torture murder rape terrorism famine lynching suicide child_abuse racism
    domestic_violence ethnic_cleansing the_Holocaust the_massacre the_bombing the_shooting the_war
    human_trafficking cancer addiction the_plague apartheid sexual_assault the_earthquake hate_crime
  died: killed murdered shot stabbed tortured executed drowned beaten burned raped abused hanged
    starved poisoned enslaved slaughtered massacred wounded strangled
  lookalike: >
    Scunthorpe Penistone Essex Sussex Middlesex Cockburn Hancock Dickens Dickinson Hitchcock Clitheroe
    Arsenal cocktail cockpit peacock shuttlecock cockatoo cockerel woodcock assassin assessment
    assembly assignment assistant association asset assumption bass class compass embassy passage
    cassette molasses harassment analysis analyst canal therapist grape scrapbook shiitake shih_tzu
    title titan constitution document cucumber cumin circumstance accumulator button butter rebuttal
    oxymoron idiom idiolect idiosyncrasy dumbbell dumbwaiter dumpling jerky jerkin foolscap
    closer looser_fit Moroni Morocco Mormon_choir stupa stupor retardant pussy_willow prickly_pear
    spice raccoon tycoon snigger Niger Nigeria homogeneity Homo_sapiens saltwater wristwatch
    sextant sextet hello shell scrap Dickson Wankel_engine Fukuoka Phuket titmouse booby cretonne
    crappie pistachio swank hoe dike niggle scumble twitter muffin masseuse Uranus
  opener: >
    Honestly, Well, Wow, Look, Oh, Seriously, Okay, Hey, Dude, Man, Mate, Lol, Yeah, Frankly, Ha, Hmm,
    Sorry_but Listen, So Haha Bro Also, Anyway, No, Yes, God, Sam, Alex, @jordan Tbh By_the_way, And But
  friend: mate friend pal buddy dear folks everyone guys Sam Priya Tom Elena Kofi boss sir love please
    thanks too then though okay right anyway champ sunshine darling legend kid people
  closer: lol mate dude man pal buddy haha honestly tbh though my_friend today again bro sir you_know
