/** Health conditions, as a phrase class. Words with a common other sense (aids, cold) are left out or qualified. */
export const CONDITION = `(diabetes|prediabetes|cancer|cancers|tumor|tumour|tumors|tumours|leukemia|leukaemia|lymphoma|melanoma|carcinoma|sarcoma|myeloma
  |hiv|hiv aids|hepatitis (a|b|c)?|tuberculosis|malaria|covid (19)?|pneumonia|sepsis|meningitis|lyme disease|herpes|syphilis|chlamydia
  |gonorrhea|gonorrhoea|hpv|asthma|copd|emphysema|cystic fibrosis|sleep (apnea|apnoea)|hypertension|high blood pressure|high cholesterol
  |(heart|kidney|renal|liver|lung) (disease|failure)|coronary artery disease|atrial fibrillation|heart attack|stroke !(of)|influenza|post traumatic stress (disorder)?|cirrhosis|anemia|anaemia
  |sickle cell (disease|anemia|anaemia)?|hemophilia|haemophilia|epilepsy|multiple sclerosis|(parkinson's|parkinsons|alzheimer's|alzheimers
  |crohn's|crohns|huntington's|celiac|coeliac) (disease)?|dementia|migraine|migraines|cerebral palsy|down syndrome|muscular dystrophy
  |ulcerative colitis|irritable bowel syndrome|lupus|arthritis|osteoarthritis|osteoporosis|fibromyalgia|psoriasis|eczema|endometriosis|pcos
  |infertility|hypothyroidism|hyperthyroidism|glaucoma|obesity|depression|depressive disorder|anxiety (disorder)?|panic disorder
  |bipolar (disorder)?|schizophrenia|psychosis|ptsd|ocd|adhd|autism (spectrum disorder)?|dyslexia|anorexia|bulimia|eating disorder
  |personality disorder|alcoholism|(opioid|alcohol|drug|substance) (addiction|dependence|use disorder)|insomnia)`;
